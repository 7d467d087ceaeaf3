@tool
extends RefCounted
## A finished line: straight segments between samples, in tiles. x is right, y is down, and the centres of cells
## are on whole numbers.

var x := PackedFloat64Array()
var y := PackedFloat64Array()
var height := PackedFloat64Array()
## From the start to each sample, with climbing counted.
var distance := PackedFloat64Array()
## Neighbouring cells whose heights differ by more than this have a cliff between them, which hides it.
var climb := INF


func length() -> float:
	return 0.0 if distance.is_empty() else distance[-1]


## Adds a sample at the end.
func add(at_x: float, at_y: float, at_height: float) -> void:
	var total := 0.0
	if not x.is_empty():
		var dx := at_x - x[-1]
		var dy := at_y - y[-1]
		var rise := at_height - height[-1]
		total = distance[-1] + sqrt(dx * dx + dy * dy + rise * rise)
	x.append(at_x)
	y.append(at_y)
	height.append(at_height)
	distance.append(total)


## The first sample of the segment that is [param along] tiles from the start, or of the nearer end's.
func segment_at(along: float) -> int:
	return maxi(mini(distance.bsearch(along, false), distance.size() - 1) - 1, 0)
