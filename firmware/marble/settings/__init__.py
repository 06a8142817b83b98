"""Settings lets the player change the game and check the stick."""
