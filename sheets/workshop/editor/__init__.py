"""The editor of a draft: its outline, its forms and its trial character."""
