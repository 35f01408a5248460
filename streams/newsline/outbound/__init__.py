"""HTTP requests to untrusted URLs, with address checks and limits on time and size."""
