"""`voicebooth serve`: the site's always-on admin. It calls booths and receivers, and listens on no port."""
