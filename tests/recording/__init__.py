"""Records what a release stores and answers, and brings it back for later ones to open."""
