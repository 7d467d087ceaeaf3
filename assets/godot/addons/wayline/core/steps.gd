@tool
extends RefCounted
## Mends a game's path, so that it keeps the rules that Wayline's own search keeps. Many searches cut corners, and the
## corners of a navigation mesh touch the walls. Such legs are cut into short ones, whose ends are pushed aside.

const Clock := preload("clock.gd")
const Outline := preload("outline.gd")
const Point := preload("point.gd")
const Walls := preload("walls.gd")

## Points whose heights differ by no more than this are level, in tiles.
const LEVEL_ENOUGH := 1e-4
## The longest part of a leg that is too near a wall, in tiles.
const LONGEST_PART := 0.25
## A point is pushed this far beyond the clearance, so that the legs between such points keep it.
const PUSH_ROOM := 0.1
## It is tried in so many places to each side, this far apart.
const PUSHES := 14
const PUSH_STEP := 0.0503

var _clock: Clock


func _init(clock: Clock) -> void:
	_clock = clock

## [param given] without repeats, and with its last as a stop. Cells also get the points in their gaps.
func joined(given: Array[Point], is_cells: bool) -> Array[Point]:
	var steps: Array[Point] = [given[0]]
	for step in given:
		var last := steps[-1]
		if step.is_same(last):
			last.is_stop = last.is_stop or step.is_stop
		else:
			var parts := maxf(absf(step.x - last.x), absf(step.y - last.y)) if is_cells else 1.0
			await _add_in_parts(steps, step, parts)
	steps[-1].is_stop = true
	return steps


## Whether the path starts, stops or turns at [param index].
static func is_turn(steps: Array[Point], index: int) -> bool:
	var own := steps[index]
	return index == 0 or own.is_stop or not own.minus(steps[index - 1]).is_same(steps[index + 1].minus(own))


## Makes a stop of each point that is not level with both of its neighbours: a shortcut would leave the ground.
static func stop_at_slopes(steps: Array[Point]) -> void:
	for i in range(1, steps.size()):
		if absf(steps[i].height - steps[i - 1].height) > LEVEL_ENOUGH:
			steps[i - 1].is_stop = steps[i - 1].is_stop or i > 1
			steps[i].is_stop = true


## Whether every leg has room for a line with [param clearance].
func keep_clear(steps: Array[Point], walls: Walls, clearance: float) -> bool:
	for i in range(1, steps.size()):
		if not walls.is_clear(steps[i - 1], steps[i], clearance + Outline.STOP_ROOM):
			return false
		if _clock.is_late():
			await _clock.resumed
	return true


## [param steps] with that room wherever a short push gives it. The ends stay.
func pushed_off_walls(steps: Array[Point], walls: Walls, clearance: float) -> Array[Point]:
	var parted: Array[Point] = [steps[0]]
	for i in range(1, steps.size()):
		var is_clear := walls.is_clear(steps[i - 1], steps[i], clearance + Outline.STOP_ROOM)
		var parts := 1.0 if is_clear else ceilf(steps[i - 1].distance(steps[i]) / LONGEST_PART - 1e-6)
		await _add_in_parts(parted, steps[i], parts)
	var pushed := parted.duplicate() as Array[Point]
	for i in range(1, parted.size() - 1):
		var own := parted[i]
		var direction := own.minus(parted[i - 1]).unit().plus(parted[i + 1].minus(own).unit())
		var place := _pushed_aside(own, direction.unit().perp(), walls, clearance)
		pushed[i] = Point.new(place.x, place.y, own.height, own.is_stop)
		if _clock.is_late():
			await _clock.resumed
	return pushed


func _add_in_parts(steps: Array[Point], to: Point, parts: float) -> void:
	var from := steps[-1]
	for part in range(1, int(parts) + 1):
		if _clock.is_late():
			await _clock.resumed
		if part < parts:
			var x := from.x + (to.x - from.x) * part / parts
			var y := from.y + (to.y - from.y) * part / parts
			steps.append(Point.new(x, y, from.height + (to.height - from.height) * part / parts))
	steps.append(to)


# The nearest place along the normal that has ample room, or else the one with the most, if that is enough.
static func _pushed_aside(point: Point, normal: Point, walls: Walls, clearance: float) -> Point:
	var ample := clearance + PUSH_ROOM
	var own := walls.clearance(point, point, ample)
	var most := maxf(own, clearance + Outline.STOP_ROOM)
	var best := point
	for push in range(1, PUSHES + 1):
		for side: float in [1.0, -1.0]:
			if most >= ample - 1e-9:
				return best
			var place := point.plus(normal, side * push * PUSH_STEP)
			var room := walls.clearance(place, place, ample)
			# A cliff has no thickness, so there may be room on its far side.
			if room > most + 1e-9 and (own < 1e-6 or walls.is_clear(point, place, own / 2.0)):
				most = room
				best = place
	return best
