//! The seam for model providers.
