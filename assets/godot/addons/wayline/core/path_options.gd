@tool
extends RefCounted
## What else a game can say about one path.

## The indices of the cells or points that the line must pass through.
var vias := PackedInt32Array()
## Whether the path was found in mid-walk. The line then starts at this place, which is near the first cell.
var has_from := false
var from_x := 0.0
var from_y := 0.0
## The way that it leaves there if it has room to turn, as an angle from +x towards +y; or NAN.
var heading := NAN
