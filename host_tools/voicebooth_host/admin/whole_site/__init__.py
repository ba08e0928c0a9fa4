"""Jobs that cover every booth of the site, whether it is within reach now or only later."""
