@tool
extends RefCounted
## Chooses which points of a path the curve passes through.

const Clock := preload("clock.gd")
const Outline := preload("outline.gd")
const Point := preload("point.gd")
const Room := preload("room.gd")

## A shortcut keeps this much more than the clearance, which leaves the curve room to bend.
const BEND_ROOM := 0.05
## A shortcut is also priced this far to either side, which leaves the curve room to bend beside dearer ground.
const COST_ROOM := 0.25
## Beside it, the ground may cost this much more on the whole.
const SIDE_SLACK := 1.02

## What the whole path costs, once it is thinned.
var cost := 0.0

# The path, and last of all any place between cells that it starts from, which thus has the index -1.
var _steps: Array[Point]
# What it has cost up to each of those.
var _spent := PackedFloat64Array([0.0])
var _room: Room
var _clock: Clock


func _init(steps: Array[Point], room: Room, clock: Clock) -> void:
	_steps = steps.duplicate()
	_room = room
	_clock = clock


## The waypoints, with the ends and the path's stops as stops. They start at [param from], unless that is null.
func thin(thinning: String, from: Point) -> Array[Point]:
	var goal := _steps.size() - 1
	for i in goal:
		cost += _cost_between(_steps[i], _steps[i + 1])
		_spent.append(cost)
		if _clock.is_late():
			await _clock.resumed
	var kept := PackedInt32Array()
	var anchor := 0
	if from != null:
		# A line from between cells heads for one that it can see, rather than for the first.
		_steps.append(from)
		_spent.append(-_cost_between(from, _steps[0]))
		var last := _next_stop(0)
		if thinning != "taut":
			last = mini(last, 1) if thinning == "cells" else _next_turn(0, last)
		anchor = await _furthest_in_sight(-1, 0, last, BEND_ROOM / 10.0)
		kept.append(-1)
	kept.append(anchor)
	while anchor < goal:
		var last := _next_stop(anchor + 1)
		var kept_before_leg := kept.size()
		while anchor < last:
			var turn := anchor + 1 if thinning == "cells" else _next_turn(anchor, last)
			anchor = await _furthest_in_sight(anchor, turn, last if thinning == "taut" else turn, BEND_ROOM)
			# Sight can be lost and regained along a path, which leaves the odd needless waypoint.
			while thinning == "taut" and kept.size() > kept_before_leg and await _sees(kept[-2], anchor, BEND_ROOM):
				kept.resize(kept.size() - 1)
			kept.append(anchor)
			if _clock.is_late():
				await _clock.resumed
	return _with_stops(kept, goal)


func _with_stops(kept: PackedInt32Array, goal: int) -> Array[Point]:
	var outline: Array[Point] = []
	for index in kept:
		outline.append(Point.new(_steps[index].x, _steps[index].y))
	outline = Outline.merged(outline)
	var via := _next_stop(0)
	for corner in outline:
		while via <= goal and _steps[via].distance_squared(corner) < 1e-12:
			corner.is_stop = true
			via = _next_stop(via + 1) if via < goal else goal + 1
	return outline


func _next_stop(index: int) -> int:
	while not _steps[index].is_stop:
		index += 1
	return index


func _next_turn(first: int, last: int) -> int:
	for i in range(first + 1, last):
		if not _steps[i + 1].minus(_steps[i]).is_same(_steps[first + 1].minus(_steps[first])):
			return i
	return last


# A far index up to last that is in sight, given that seen is. The stride doubles and then halves, which keeps the cost
# near linear on long paths.
func _furthest_in_sight(from: int, seen: int, last: int, more: float) -> int:
	var stride := 1
	var is_growing := true
	while stride > 0 and seen < last:
		var next := mini(seen + stride, last)
		if await _sees(from, next, more):
			seen = next
		else:
			is_growing = false
		stride = stride << 1 if is_growing else stride >> 1
	return seen


func _sees(first: int, last: int, more: float) -> bool:
	var from := _steps[first]
	var to := _steps[last]
	if _clock.is_late():
		await _clock.resumed
	if not _room.walls.is_clear(from, to, _room.clearance + more):
		return false
	if _room.costs == null:
		return true
	if _clock.is_late():
		await _clock.resumed
	var allowed := (_spent[last] - _spent[first]) * (1.0 + 1e-9)
	if _cost_between(from, to) > allowed:
		return false
	var aside := to.minus(from).unit().perp().times(COST_ROOM)
	var beside := _cost_between(from.plus(aside), to.plus(aside)) + _cost_between(from.minus(aside), to.minus(aside))
	return beside / 2.0 <= allowed * SIDE_SLACK


func _cost_between(from: Point, to: Point) -> float:
	return 0.0 if _room.costs == null else _room.costs.along(from.x, from.y, to.x, to.y)
