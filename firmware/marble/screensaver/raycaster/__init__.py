"""The painter of a maze from inside. It is given walls, a camera and pictures, and knows no rules."""
