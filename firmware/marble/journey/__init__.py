"""Journey's rules: levels, their elements and medals. They also run on CPython."""
