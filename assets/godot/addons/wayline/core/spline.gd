@tool
extends RefCounted
## The Catmull-Rom spline at any alpha, and its repair. The straight legs are clear, and a piece hugs its leg once that
## leg and its neighbours are short. So in rounds, each piece that comes too near a wall or costs too much has its leg
## halved; or a neighbour's, if that is over twice as long.

const Clock := preload("clock.gd")
const Point := preload("point.gd")
const Room := preload("room.gd")
const Samples := preload("curve.gd")
const ShapeSettings := preload("shape_settings.gd")

## A leg this short is not halved, which bounds the work whatever the input.
const SHORTEST_LEG := 1e-5
## A piece keeps this share of the margin that its leg has. It needs the rest to bend.
const MARGIN_SHARE := 0.92
## Repair gives up on a line of more samples.
const MOST_SAMPLES := 4000000

var _clock: Clock


func _init(clock: Clock) -> void:
	_clock = clock

## The spline through [param knots], with their heights if it [param rises].
func through(knots: Array[Point], settings: ShapeSettings, rises: bool) -> Samples:
	var curve := Samples.new(knots[0])
	if rises:
		curve.heights.append(knots[0].height)
	for i in knots.size() - 1:
		_add_piece(knots, i, settings, rises, curve)
		if _clock.is_late():
			await _clock.resumed
	return curve


## [param knots] with as many more between them as keep the spline in [param room].
func repaired(knots: Array[Point], settings: ShapeSettings, room: Room) -> Array[Point]:
	var to_check := PackedInt32Array(range(knots.size() - 1))
	while knots.size() * settings.smooth < MOST_SAMPLES:
		var halve := {}
		var faulty := {}
		for i in to_check:
			if _clock.is_late():
				await _clock.resumed
			var piece := Samples.new(knots[i])
			_add_piece(knots, i, settings, false, piece)
			if _fits(piece.points, Point.polyline([knots[i], knots[i + 1]]), room):
				continue
			var before := maxi(i - 1, 0)
			var neighbour := before if _leg_length(knots, before) > _leg_length(knots, i + 1) else i + 1
			var chosen := neighbour if _leg_length(knots, neighbour) > 2.0 * _leg_length(knots, i) else i
			if _leg_length(knots, chosen) > SHORTEST_LEG:
				halve[chosen] = true
			faulty[i] = true
		if halve.is_empty():
			break
		var old := knots
		knots = []
		to_check.clear()
		for i in old.size():
			# A piece changes only if its own leg or a neighbour's does.
			if i + 1 < old.size() and (i in faulty or i - 1 in halve or i in halve or i + 1 in halve):
				to_check.append(knots.size())
			knots.append(old[i])
			if i in halve:
				to_check.append(knots.size())
				knots.append(old[i].plus(old[i + 1]).times(0.5))
				knots[-1].height = (old[i].height + old[i + 1].height) * 0.5
			if _clock.is_late():
				await _clock.resumed
	return knots


# The ends are mirrored: doubling them would make a knot interval of zero.
static func _add_piece(knots: Array[Point], index: int, settings: ShapeSettings, rises: bool, curve: Samples) -> void:
	var start := knots[index]
	var end := knots[index + 1]
	var leg := end.minus(start)
	var leaving := _tangent(leg, start.minus(knots[index - 1]) if index > 0 else leg, settings.alpha)
	var arriving := _tangent(leg, knots[index + 2].minus(end) if index + 2 < knots.size() else leg, settings.alpha)
	var segments := settings.smooth - 1
	curve.add_piece(end, leaving, arriving, segments)
	if rises:
		var second := start.height + leaving.height / 3.0
		var third := end.height - arriving.height / 3.0
		for i in segments:
			curve.heights.append(bezier_interpolate(start.height, second, third, end.height, (i + 1.0) / segments))


static func _tangent(leg: Point, other: Point, alpha: float) -> Point:
	var ratio := _interval(leg, alpha) / _interval(other, alpha)
	var scale := 1.0 / (1.0 + ratio)
	var tangent := leg.plus(other, ratio * ratio).times(scale)
	tangent.height = (leg.height + other.height * (ratio * ratio)) * scale
	return tangent


static func _interval(leg: Point, alpha: float) -> float:
	return sqrt(_length(leg)) if alpha == 0.5 else pow(_length(leg), alpha)


static func _length(leg: Point) -> float:
	return sqrt(leg.x * leg.x + leg.y * leg.y + leg.height * leg.height)


static func _leg_length(knots: Array[Point], index: int) -> float:
	return _length(knots[index + 1].minus(knots[index])) if index + 1 < knots.size() else 0.0


static func _fits(piece: PackedFloat64Array, leg: PackedFloat64Array, room: Room) -> bool:
	var needed := room.clearance + Room.SPARE
	var least := room.walls.line_clearance(piece, needed)
	if least < needed:
		# A line from mid-walk may start too near a wall. No halving mends that, so it need only stay out.
		var of_leg := room.walls.line_clearance(leg, needed)
		if of_leg >= needed or least < of_leg / 2.0:
			return false
	if room.has_margin():
		var wish := MARGIN_SHARE * room.walls.line_clearance(leg, room.margin)
		if room.walls.line_clearance(piece, wish) < wish:
			return false
	return room.affords(piece, leg)
