"""Sharing a project with a team, through git or PostgreSQL."""
