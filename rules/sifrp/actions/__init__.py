"""The actions that neither attack nor move, and the Narrator's on the battlefield."""
