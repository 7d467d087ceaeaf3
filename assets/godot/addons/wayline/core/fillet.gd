@tool
extends RefCounted
## Replaces each corner of an outline by a curve that touches both of its legs: the last step of the rounded and the
## flowing shape. The legs are clear, and a curve lies within its corner, so one that comes too near a wall, or costs
## too much, is shrunk until it passes.

const Clock := preload("clock.gd")
const Outline := preload("outline.gd")
const Point := preload("point.gd")
const Room := preload("room.gd")
const Samples := preload("curve.gd")

## A straight run or an arm that is shorter than this is left out, in tiles.
const SHORTEST := 1e-6

var _clock: Clock


func _init(clock: Clock) -> void:
	_clock = clock

## The curve along [param outline], with up to so many samples a piece, and in [param room] unless that is null.
## [param arms] takes a corner's index, and gives how far its curve may reach back and forth along the legs.
## [param bend] takes a curve, a corner, an end and the samples, and adds the pieces that lead to that end.
func along(outline: Array[Point], arms: Callable, bend: Callable, samples: int, room: Room) -> Samples:
	var curve := Samples.new(outline[0])
	for i in range(1, outline.size()):
		var corner := outline[i]
		var back := 0.0
		var forth := 0.0
		if not corner.is_stop:
			var reach: PackedFloat64Array = arms.call(i)
			back = reach[0]
			forth = reach[1]
			var shorter := minf(back, forth)
			var leaves_stub := _is_stub(corner.distance(curve.last) - back)
			leaves_stub = leaves_stub or outline[i + 1].is_stop and _is_stub(corner.distance(outline[i + 1]) - forth)
			if leaves_stub and shorter > 5.0 * Samples.SHORTEST_SEGMENT:
				back *= 1.0 - Samples.SHORTEST_SEGMENT / shorter
				forth *= 1.0 - Samples.SHORTEST_SEGMENT / shorter
		var from := corner
		var bent: Samples = null
		while bent == null and back >= SHORTEST and forth >= SHORTEST:
			if _clock.is_late():
				await _clock.resumed
			from = _towards(corner, curve.last, back)
			var to := _towards(corner, outline[i + 1], forth)
			bent = Samples.new(from)
			bend.call(bent, corner, to, samples)
			var legs := PackedFloat64Array([from.x, from.y, corner.x, corner.y, to.x, to.y])
			if room != null and not (room.allows(bent.points, legs) and room.affords(bent.points, legs)):
				from = corner
				bent = null
			back *= Outline.SHRINK
			forth *= Outline.SHRINK
		if not from.is_at(curve.last):
			curve.add_straight(from, samples)
		if bent != null:
			curve.add_all(bent)
	return curve


# The last corner may have left exactly the shortest segment, which rounding must not turn into a stub.
static func _is_stub(run: float) -> bool:
	return run >= SHORTEST and run < Samples.SHORTEST_SEGMENT - SHORTEST


# The point so far from a corner towards an end; that end itself if next to nothing would be left.
static func _towards(corner: Point, end: Point, distance: float) -> Point:
	var length := corner.distance(end)
	if length - distance < SHORTEST:
		return end
	var share := distance / length
	return Point.new(corner.x + (end.x - corner.x) * share, corner.y + (end.y - corner.y) * share)
