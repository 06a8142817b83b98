"""The steps of a build: assets, packs and pinned npm packages. `marblestick.staging` joins them."""
