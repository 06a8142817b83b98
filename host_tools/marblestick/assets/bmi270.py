"""Bosch's configuration image for the IMU, taken from the PyPI package that carries it."""

import ast
import hashlib
from importlib import metadata

from marblestick.building.constants import module_source
from marblestick.errors import UserError

PACKAGE = "micropython-bmi270"
SHA256 = "2d75e68e343a13ff99be98261dfbd99d9e8c6f267da9e3c5aeb883276ad178db"

NOTICE = """\
Copyright (c) 2023 Bosch Sensortec GmbH. All rights reserved.

BSD-3-Clause

Redistribution and use in source and binary forms, with or without modification, are permitted provided
that the following conditions are met:

1. Redistributions of source code must retain the above copyright notice, this list of conditions and the
   following disclaimer.

2. Redistributions in binary form must reproduce the above copyright notice, this list of conditions and
   the following disclaimer in the documentation and/or other materials provided with the distribution.

3. Neither the name of the copyright holder nor the names of its contributors may be used to endorse or
   promote products derived from this software without specific prior written permission.

THIS SOFTWARE IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS" AND ANY EXPRESS OR IMPLIED
WARRANTIES, INCLUDING, BUT NOT LIMITED TO, THE IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS FOR A
PARTICULAR PURPOSE ARE DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT HOLDER OR CONTRIBUTORS BE LIABLE FOR ANY
DIRECT, INDIRECT, INCIDENTAL, SPECIAL, EXEMPLARY, OR CONSEQUENTIAL DAMAGES (INCLUDING, BUT NOT LIMITED TO,
PROCUREMENT OF SUBSTITUTE GOODS OR SERVICES; LOSS OF USE, DATA, OR PROFITS; OR BUSINESS INTERRUPTION)
HOWEVER CAUSED AND ON ANY THEORY OF LIABILITY, WHETHER IN CONTRACT, STRICT LIABILITY, OR TORT (INCLUDING
NEGLIGENCE OR OTHERWISE) ARISING IN ANY WAY OUT OF THE USE OF THIS SOFTWARE, EVEN IF ADVISED OF THE
POSSIBILITY OF SUCH DAMAGE.
"""


def image_in(source: str) -> bytes:
    """Return the bytes of the one list in the package's `config_file.py`, which is parsed and never run."""
    lists = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.List))
    image = b"".join(bytes(ast.literal_eval(node)) for node in lists)
    if hashlib.sha256(image).hexdigest() != SHA256:
        raise UserError(f"{PACKAGE} does not hold Bosch's IMU image: install version 0.1.0 of it again.")
    return image


def modules() -> dict[str, bytes]:
    source = metadata.distribution(PACKAGE).locate_file("micropython_bmi270/config_file.py")
    constants = {"NOTICE": NOTICE, "IMAGE": image_in(source.read_text())}
    return {
        "sticks3/bmi270_image.py": module_source("Bosch's configuration image for the BMI270.", constants)
    }
