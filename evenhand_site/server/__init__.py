"""The processes of a running installation: the web server and its workers."""
