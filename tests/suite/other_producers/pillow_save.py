"""Saves the frames in `in` as one animation, given its name and Pillow's settings as JSON."""

import glob
import json
import sys

from PIL import Image

output = sys.argv[1]
settings = json.loads(sys.argv[2])

frames = [Image.open(name).convert("RGBA") for name in sorted(glob.glob("in/*.png"))]
frames[0].save(output, save_all=True, append_images=frames[1:], duration=200, loop=0, **settings)
