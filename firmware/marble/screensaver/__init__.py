"""The 3D maze screensaver. `round`, `glide`, `rat` and `show` are rules; the rest draws them."""
