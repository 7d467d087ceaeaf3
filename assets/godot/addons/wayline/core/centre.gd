@tool
extends RefCounted
## Moves an outline out to the margin, for the shapes that are built on a few waypoints. It is relaxed as for a flowing
## line, but pulled taut. Douglas and Peucker's method then keeps as few of its nodes as stay close to it.

const Clock := preload("clock.gd")
const Flowing := preload("flowing.gd")
const Outline := preload("outline.gd")
const Point := preload("point.gd")
const Room := preload("room.gd")

## What a tile of length costs against bending: enough that the chain turns within a tile of each corner.
const TENSION := 1.0
## How far the legs may stray from the chain, as a share of its distance from the walls there.
const TOLERANCE := 0.06
## The furthest that a coordinate is snapped. The turn of a one-tile corridor passes 0.15 from its corner.
const SNAP := 0.2
## How much nearer to a wall that may take a leg.
const SNAP_LOSS := 0.05
## Of nodes that stray within this of each other the first wins, whatever the rounding.
const TIE := 1e-9
## The chain is thinned in stretches of this many nodes, which keeps the cost linear.
const STRETCH := 512

var _clock: Clock
var _flowing: Flowing


func _init(clock: Clock) -> void:
	_clock = clock
	_flowing = Flowing.new(clock)

## An outline through the same stops that keeps the margin of [param room] where it can.
func centred(outline: Array[Point], room: Room) -> Array[Point]:
	room = room.widened(Outline.STOP_ROOM)
	var wider := room.widened(0.0)
	wider.margin *= 1.0 + TOLERANCE
	var kept: Array[Point] = [outline[0]]
	var first := 0
	for last in range(1, outline.size()):
		if not outline[last].is_stop:
			continue
		var chain: Array[Point] = await _flowing.relaxed(outline.slice(first, last + 1), null, TENSION, wider)
		for start in range(0, chain.size() - 1, STRETCH):
			var from := start
			var ends: Array[int] = [mini(from + STRETCH, chain.size() - 1)]
			while not ends.is_empty():
				var needed := _needed_between(chain, from, ends[-1], room)
				if needed == from:
					from = ends.pop_back()
					kept.append(chain[from])
				else:
					ends.append(needed)
				if _clock.is_late():
					await _clock.resumed
		first = last
	return kept


## Moves the corners of [param outline] onto whole or half coordinates, where the middles of corridors lie, if that is
## a short way and takes no leg much nearer to a wall.
func snapped_to_middles(outline: Array[Point], room: Room) -> Array[Point]:
	var moved: Array[Point] = []
	for corner in outline:
		moved.append(corner if corner.is_stop else _snapped(corner))
	var i := 0
	while i + 1 < outline.size():
		var old := Point.polyline([outline[i], outline[i + 1]])
		var leg := Point.polyline([moved[i], moved[i + 1]])
		if leg == old or moved[i].distance(moved[i + 1]) > SNAP_LOSS and _is_as_good(leg, old, room):
			i += 1
		else:
			moved[i] = outline[i]
			moved[i + 1] = outline[i + 1]
			i = maxi(i - 1, 0)
		if _clock.is_late():
			await _clock.resumed
	return moved


# The index of the node that a leg needs most; or first, if it needs none.
static func _needed_between(chain: Array[Point], first: int, last: int, room: Room) -> int:
	var furthest := first
	var stray := 0.0
	for i in range(first + 1, last):
		var distance := chain[i].distance_to_segment(chain[first], chain[last])
		if furthest == first or distance > stray + TIE:
			stray = distance
			furthest = i
	var point := chain[furthest]
	if furthest == first or stray > TOLERANCE * maxf(room.walls.clearance(point, point, room.margin), 1.0):
		return furthest
	var leg := Point.polyline([chain[first], chain[last]])
	var is_cheap := room.costs == null or room.affords(leg, Point.polyline(chain.slice(first, last + 1)))
	return first if is_cheap and room.allows(leg, leg.slice(0, 2)) else furthest


static func _snapped(point: Point) -> Point:
	var x := floorf(point.x * 2.0 + 0.5) / 2.0
	var y := floorf(point.y * 2.0 + 0.5) / 2.0
	# Only the nearer coordinate goes far: the other runs along the corridor.
	var most := clampf(minf(absf(x - point.x), absf(y - point.y)), SNAP_LOSS, SNAP)
	return Point.new(x if absf(x - point.x) <= most else point.x, y if absf(y - point.y) <= most else point.y)


static func _is_as_good(leg: PackedFloat64Array, old: PackedFloat64Array, room: Room) -> bool:
	var needed := maxf(room.walls.line_clearance(old, room.margin) - SNAP_LOSS, room.clearance + Outline.STOP_ROOM)
	return room.walls.line_clearance(leg, room.margin) >= needed and room.affords(leg, old)
