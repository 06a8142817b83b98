"""Settings, where the player changes the game and checks the stick."""
