"""The server: storage, keys, the API, streams and pages. Nothing else imports Django."""
