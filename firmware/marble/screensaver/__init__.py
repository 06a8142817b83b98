"""The 3D maze screensaver. `round`, `glide` and `show` are rules; the rest draws them."""
