"""How floors and balls sound. All figures are parts of 256."""

# A floor is its pitch, its loudness, and the loudness of the tick at the seam between two cells.
WOOD = (256, 190, 60)
GRASS = (200, 130, 0)
STONE = (310, 210, 100)
PLASTIC = (350, 130, 0)
METAL = (400, 180, 100)
ICE = (520, 80, 0)
SAND = (700, 200, 0)

BALL_PITCHES = {"steel": 256, "wood": 205, "glass": 380, "gold": 230}
