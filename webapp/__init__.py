"""The web application. This file imports nothing, so that gevent can patch first."""
