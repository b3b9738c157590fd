"""La régie: the page of whoever runs the server, and what it controls."""
