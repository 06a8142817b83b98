"""The 3D maze. Its rules lie here, `raycaster` paints a view in 3D, and `screens` puts the two together."""
