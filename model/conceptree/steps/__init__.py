"""From a video's observations to its tree of steps and actions, with captions."""
