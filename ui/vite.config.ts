import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  build: {
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
  },
});
