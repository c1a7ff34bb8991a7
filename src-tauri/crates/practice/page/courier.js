// Sends a request for the page from inside a worker or a sandboxed frame, and hands back the reply's stream.
self.onmessage = async ({ data: { url, init }, ports: [port] }) => {
  const { status, body } = await fetch(url, init).catch(() => Response.json({ error: "No reply." }, { status: 502 }));
  port.postMessage({ status, body }, [body]);
};
