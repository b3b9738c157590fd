"""A character's pages, and the actions, dialogs and streams that every live page uses."""
