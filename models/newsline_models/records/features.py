"""The layout of the default method's feature row, which is a Signature's `vector`.

The annotator writes the row and the matcher reads it. It is a fixed number of 16-bit numbers, most
of which stand for words. A common word's number is its row in the word vectors. Names, figures and
rare words are hashed to numbers from FIRST_HASHED up.
"""

import struct

# The columns of a row. Lists are filled from the left and padded with 0.
FLAGS, POSITION, TRIGGER, TEXT_HASH = 0, 1, 2, slice(3, 5)
AGENT, PATIENT, PLACES, FIGURES = slice(5, 9), slice(9, 14), slice(14, 16), slice(16, 19)
CLAUSE, REST, STORY = slice(19, 28), slice(28, 40), slice(40, 54)
WIDTH = STORY.stop
ROW = struct.Struct(f"<{WIDTH}H")
# From the lowest bit up.
FLAG_NAMES = (
    "verb", "speech", "title", "lead", "main", "retold", "definite", "plural", "past", "unreal",
    "mutual",
)  # fmt: skip
FIRST_HASHED, FIRST_NAME = 20_480, 32_768
