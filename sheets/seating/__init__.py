"""Accounts' pages, invitations and members."""
