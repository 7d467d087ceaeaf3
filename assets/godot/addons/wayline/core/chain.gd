@tool
extends RefCounted
## A chain of short segments along an outline, which is relaxed into a flowing line.

const Clock := preload("clock.gd")
const Point := preload("point.gd")
const Solver := preload("solver.gd")

## The weight that keeps the chain straight at a stop.
const STIFF := 1e5

var outline: Array[Point]
## Of each node.
var x := PackedFloat64Array()
var y := PackedFloat64Array()
var is_stop: Array[bool] = []
## The place on the outline that it came from: a leg's index plus a share of that leg.
var origin := PackedFloat64Array()
## The way that it moves in this round; zero if it cannot.
var normal_x := PackedFloat64Array()
var normal_y := PackedFloat64Array()
## Twice the tangent of half its angle: the angle itself, until it gets sharp.
var turn := PackedFloat64Array()
## Of the segment that leaves it.
var length := PackedFloat64Array()

var _direction_x := PackedFloat64Array()
var _direction_y := PackedFloat64Array()
var _clock: Clock


func _init(corners: Array[Point], clock: Clock) -> void:
	outline = corners
	_clock = clock
	for i in corners.size():
		_add(corners[i].x, corners[i].y, corners[i].is_stop, i)


## The share of the segment between a node and a neighbour that the node's curve takes.
static func arm_share(neighbour_is_stop: bool) -> float:
	return 1.0 if neighbour_is_stop else 0.5


## The point of the outline that a node came from.
func origin_of(index: int) -> Point:
	var from := outline[floori(origin[index])]
	var to := outline[ceili(origin[index])]
	var share := origin[index] - floorf(origin[index])
	return Point.new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)


func point(index: int) -> Point:
	return Point.new(x[index], y[index], 0.0, is_stop[index])


func put(index: int, place: Point) -> void:
	x[index] = place.x
	y[index] = place.y


## Makes the segments equal from each stop to the next, with half a segment beside each stop.
func space_evenly(spacing: float) -> void:
	var old_x := x
	var old_y := y
	var old_is_stop := is_stop
	var old_origin := origin
	x = x.slice(0, 1)
	y = y.slice(0, 1)
	is_stop = is_stop.slice(0, 1)
	origin = origin.slice(0, 1)
	var lengths := PackedFloat64Array()
	var segment := 0
	var total := 0.0
	for last in range(1, old_x.size()):
		var dx := old_x[last] - old_x[last - 1]
		var dy := old_y[last] - old_y[last - 1]
		lengths.append(sqrt(dx * dx + dy * dy))
		total += lengths[-1]
		if not old_is_stop[last]:
			continue
		var parts := maxi(ceili(total / spacing - 1e-6), 2)
		var passed := 0.0
		for part in parts:
			var distance := (part + 0.5) * total / parts
			while passed + lengths[segment] < distance:
				passed += lengths[segment]
				segment += 1
			var share := (distance - passed) / lengths[segment]
			var at_x := old_x[segment] + (old_x[segment + 1] - old_x[segment]) * share
			var at_y := old_y[segment] + (old_y[segment + 1] - old_y[segment]) * share
			_add(at_x, at_y, false, old_origin[segment] + (old_origin[segment + 1] - old_origin[segment]) * share)
			if _clock.is_late():
				await _clock.resumed
		_add(old_x[last], old_y[last], true, old_origin[last])
		segment = last
		total = 0.0


## Puts the two neighbours of each inner stop in line with it, and the second node along any [param heading].
func straighten_stops(heading: Point) -> void:
	if heading != null:
		put(1, point(0).plus(heading, point(0).distance(point(1))))
	for i in range(1, x.size() - 1):
		if not is_stop[i]:
			continue
		var stop := point(i)
		var arriving := stop.minus(point(i - 1))
		var leaving := point(i + 1).minus(stop)
		var direction := arriving.plus(leaving).unit()
		if direction.dot(direction) == 0.0:
			direction = arriving.unit().perp()
		put(i - 1, stop.plus(direction, -sqrt(arriving.dot(arriving))))
		put(i + 1, stop.plus(direction, sqrt(leaving.dot(leaving))))
		if _clock.is_late():
			await _clock.resumed


## Finds the lengths, turns and normals for a round.
func measure(has_heading: bool) -> void:
	length.clear()
	_direction_x.clear()
	_direction_y.clear()
	turn.resize(x.size())
	turn.fill(0.0)
	normal_x = turn.duplicate()
	normal_y = turn.duplicate()
	for i in x.size() - 1:
		var out_x := x[i + 1] - x[i]
		var out_y := y[i + 1] - y[i]
		length.append(maxf(sqrt(out_x * out_x + out_y * out_y), 1e-12))
		out_x /= length[i]
		out_y /= length[i]
		_direction_x.append(out_x)
		_direction_y.append(out_y)
		if i == 0:
			continue
		var in_x := _direction_x[i - 1]
		var in_y := _direction_y[i - 1]
		turn[i] = 2.0 * (in_x * out_y - in_y * out_x) / maxf(1.0 + (in_x * out_x + in_y * out_y), 0.05)
		var size := sqrt((in_x + out_x) * (in_x + out_x) + (in_y + out_y) * (in_y + out_y))
		if size > 0.0 and not is_stop[i] and not (has_heading and i == 1):
			normal_x[i] = -(in_y + out_y) * (1.0 / size)
			normal_y[i] = (in_x + out_x) * (1.0 / size)
		if _clock.is_late():
			await _clock.resumed


## Adds its bending plus [param tension] times its length, to the second order in the shifts of its nodes. A swing is
## how a segment's angle changes as one of its ends shifts, and a stretch how its length does.
func add_energy(solver: Solver, tension: float) -> void:
	var last_swing_from := 0.0
	var last_swing_to := 0.0
	var last_stretch_from := 0.0
	var last_stretch_to := 0.0
	for i in x.size() - 1:
		var across_x := -_direction_y[i] / length[i]
		var across_y := _direction_x[i] / length[i]
		var swing_from := -(across_x * normal_x[i] + across_y * normal_y[i])
		var swing_to := across_x * normal_x[i + 1] + across_y * normal_y[i + 1]
		var stretch_from := -(_direction_x[i] * normal_x[i] + _direction_y[i] * normal_y[i])
		var stretch_to := _direction_x[i] * normal_x[i + 1] + _direction_y[i] * normal_y[i + 1]
		var half := tension * 0.5
		solver.add_pair(i, swing_from, swing_to, half * length[i], half * stretch_from, half * stretch_to)
		var bend := turn[i]
		if i > 0 and is_stop[i]:
			solver.add(i - 1, -last_swing_from, swing_from - last_swing_to, swing_to, -bend, STIFF)
		elif i > 0:
			# The node's curve bends by turn² / span, so a longer span lowers it too.
			var back := arm_share(is_stop[i - 1])
			var forth := arm_share(is_stop[i + 1])
			var per_span := 1.0 / (back * length[i - 1] + forth * length[i])
			var gain := 1.0 + bend * bend * 0.25
			var a := -last_swing_from * gain - back * last_stretch_from * bend * per_span * 0.5
			var growth := back * last_stretch_to + forth * stretch_from
			var b := (swing_from - last_swing_to) * gain - growth * bend * per_span * 0.5
			var c := swing_to * gain - forth * stretch_to * bend * per_span * 0.5
			solver.add(i - 1, a, b, c, -bend, per_span)
		last_swing_from = swing_from
		last_swing_to = swing_to
		last_stretch_from = stretch_from
		last_stretch_to = stretch_to
		if _clock.is_late():
			await _clock.resumed


## Moves each node along its normal, by no more than [param most].
func shift(shifts: PackedFloat64Array, most: float) -> void:
	for i in x.size():
		if is_finite(shifts[i]):
			x[i] += normal_x[i] * clampf(shifts[i], -most, most)
			y[i] += normal_y[i] * clampf(shifts[i], -most, most)


func _add(at_x: float, at_y: float, stops: bool, from: float) -> void:
	x.append(at_x)
	y.append(at_y)
	is_stop.append(stops)
	origin.append(from)
