@tool
extends RefCounted
## The samples of a shape as seen from above, which is made of cubic pieces.

const Clock := preload("clock.gd")
const Point := preload("point.gd")
const Samples := preload("curve.gd")

## No segment is made shorter than this, in tiles: a strip folds on one that is much shorter than the next.
const SHORTEST_SEGMENT := 0.01

## A polyline: x and y of each sample in turn.
var points := PackedFloat64Array()
## The height of each. It is empty if the shape is flat, or is to be draped.
var heights := PackedFloat64Array()
## The index of each piece's last sample.
var ends := PackedInt32Array()
var last: Point


func _init(first: Point) -> void:
	points = [first.x, first.y]
	last = first


## The segments on the piece to [param end] of a rounded or flowing line, if a long piece has so many samples.
func segments_to(end: Point, samples: int) -> int:
	return clampi(int(last.distance(end) / SHORTEST_SEGMENT), 1, samples - 1)


## Adds the cubic to [param end] that has these velocities at its ends.
func add_piece(end: Point, leaving: Point, arriving: Point, segments: int) -> void:
	var x := last.x
	var y := last.y
	var linear_x := leaving.x
	var linear_y := leaving.y
	var square_x := (end.x - x) * 3.0 - linear_x * 2.0 - arriving.x
	var square_y := (end.y - y) * 3.0 - linear_y * 2.0 - arriving.y
	var cube_x := linear_x + arriving.x - (end.x - x) * 2.0
	var cube_y := linear_y + arriving.y - (end.y - y) * 2.0
	var step := 1.0 / segments
	for i in range(1, segments):
		var t := i * step
		points.append(x + (linear_x + (square_x + cube_x * t) * t) * t)
		points.append(y + (linear_y + (square_y + cube_y * t) * t) * t)
	_end_piece(end)


func add_straight(end: Point, samples: int) -> void:
	var segments := segments_to(end, samples)
	var step := 1.0 / segments
	for i in range(1, segments):
		points.append(last.x + (end.x - last.x) * (i * step))
		points.append(last.y + (end.y - last.y) * (i * step))
	_end_piece(end)


## Adds the pieces of [param other], which starts where this one ends.
func add_all(other: Samples) -> void:
	for end in other.ends:
		ends.append((points.size() >> 1) - 1 + end)
	points.append_array(other.points.slice(2))
	last = other.last


## Makes it rise evenly between the heights that [param height_at] gives the ends of its pieces, in order.
func raise(height_at: Callable, clock: Clock) -> void:
	heights = [height_at.call(points[0], points[1])]
	for end in ends:
		var first := heights.size() - 1
		var to: float = height_at.call(points[2 * end], points[2 * end + 1])
		for i in range(first + 1, end + 1):
			heights.append(lerpf(heights[first], to, float(i - first) / (end - first)))
		if clock.is_late():
			await clock.resumed


## Gives it the heights of the straight legs through [param corners]. A shape that cuts corners goes on to the next leg
## when that is nearer, and any other when it passes the corner.
func raise_along(corners: Array[Point], cuts_corners: bool, clock: Clock) -> void:
	# A lambda cannot change a number that it has captured.
	var leg: Array[int] = [0]
	var height_at := func(x: float, y: float) -> float:
		var point := Point.new(x, y)
		while leg[0] + 2 < corners.size():
			var corner := corners[leg[0] + 1]
			var to_next := point.distance_to_segment(corner, corners[leg[0] + 2])
			var is_nearer := to_next < point.distance_to_segment(corners[leg[0]], corner)
			if not point.is_at(corner) and not (cuts_corners and is_nearer):
				break
			leg[0] += 1
		var from := corners[leg[0]]
		var to := corners[mini(leg[0] + 1, corners.size() - 1)]
		return lerpf(from.height, to.height, point.nearest_fraction(from, to))
	await raise(height_at, clock)


func _end_piece(end: Point) -> void:
	ends.append(points.size() >> 1)
	points.append(end.x)
	points.append(end.y)
	last = end
