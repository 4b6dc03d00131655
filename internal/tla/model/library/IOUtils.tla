---- MODULE IOUtils ----
EXTENDS KinductIO
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC
LOCAL INSTANCE KinductFold

zeroPadN(number, width) ==
  FoldInOrder(LAMBDA place, digits : "0" \o digits, ToString(number), Len(ToString(number)) + 1..width)
====
