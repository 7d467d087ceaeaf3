@tool
extends RefCounted
## Makes the curve of any shape from its waypoints. With costs, each step may cost a little more than what it replaces.
## The whole curve is then priced, and one that costs too much is made again with less freedom.

const Centre := preload("centre.gd")
const Clock := preload("clock.gd")
const Field := preload("field.gd")
const Flowing := preload("flowing.gd")
const Ground := preload("ground.gd")
const Mover := preload("mover.gd")
const Outline := preload("outline.gd")
const Point := preload("point.gd")
const Room := preload("room.gd")
const Rounded := preload("rounded.gd")
const Samples := preload("curve.gd")
const ShapeSettings := preload("shape_settings.gd")
const Spline := preload("spline.gd")
const Thinner := preload("thinner.gd")
const Walls := preload("walls.gd")

## The radius of the turn with which a spline or a flowing line first leaves a stop, in tiles.
const LEAD_RADIUS := 1.0
## A line costs at most this many times its path.
const MOST_COST := 1.049
## The length that a line from mid-walk may spend on turning to its path, in radii of that turn.
const TURNING_RADII := 5.0
## How much a shape may depart from its legs, in each attempt. The margin and the tension are factors.
const ATTEMPTS: Array[Dictionary] = [
	{slack = 0.1, may_lengthen = true, may_move = true, margin = 1.0, tension = 1.0},
	{slack = 0.04, may_lengthen = true, may_move = true, margin = 0.5, tension = 10.0},
	{slack = 0.04, may_lengthen = false, may_move = true, margin = 0.0, tension = 100.0},
	{slack = 0.02, may_lengthen = false, may_move = false, margin = 0.0, tension = 1.0},
	{slack = 0.002, may_lengthen = false, may_move = false, margin = 0.0, tension = 1.0},
]

var _settings: ShapeSettings
var _ground: Ground
var _clock: Clock
var _centre: Centre
var _flowing: Flowing
var _outline: Outline
var _rounded: Rounded
var _spline: Spline


## The waypoints stand on [param ground]. It is null if there is none, or if the line is to be draped.
func _init(settings: ShapeSettings, ground: Ground, clock: Clock) -> void:
	_settings = settings
	_ground = ground
	_clock = clock
	_centre = Centre.new(clock)
	_flowing = Flowing.new(clock)
	_outline = Outline.new(clock)
	_rounded = Rounded.new(clock)
	_spline = Spline.new(clock)


## The curve along [param steps]. It starts at [param from] and leaves along [param heading]. Those and the costs may
## be null.
func along(steps: Array[Point], walls: Walls, costs: Field, from: Point, heading: Point) -> Samples:
	var room := Room.new()
	room.walls = walls
	room.clearance = _settings.clearance
	room.costs = costs
	# Whatever is relaxed starts from the fewest waypoints.
	var is_relaxed := _settings.shape == "flowing" or _settings.margin > _settings.clearance
	var thinner := Thinner.new(steps, room, _clock)
	var waypoints: Array[Point] = await thinner.thin("taut" if is_relaxed else _settings.waypoints, from)
	var budget := MOST_COST * thinner.cost
	if costs != null and from != null:
		var radius := _settings.radius if _settings.shape == "rounded" else LEAD_RADIUS
		budget += (1.0 + TURNING_RADII * radius) * costs.at(floori(steps[0].x + 0.5), floori(steps[0].y + 0.5))
	var curve: Samples
	for freedom in ATTEMPTS:
		room.margin = _settings.margin * freedom.margin
		room.slack = freedom.slack
		room.may_lengthen = freedom.may_lengthen
		curve = await _attempt(waypoints.duplicate(), heading, room, freedom)
		if costs == null or not _settings.avoid_walls or (await _cost_of(curve.points, costs)) <= budget:
			break
	if _ground != null and _settings.shape in ["rounded", "flowing"]:
		await curve.raise(_ground.height_at, _clock)
	return curve


## The curve of free points, which pays no heed to walls. A rounded line has its corners there.
func through(points: Array[Point], has_own_heights: bool) -> Samples:
	for point in points:
		point.is_stop = false
	var outline: Array[Point] = await _on_ground(Outline.merged(points))
	var rises := has_own_heights or _ground != null
	var curve: Samples
	match _settings.shape:
		"rounded":
			curve = await _rounded.along(outline, _settings.radius, _settings.smooth, null)
		"flowing":
			curve = await _flow(outline, null, null, ATTEMPTS[0])
		_:
			return await _spline.through(outline, _settings, rises)
	if rises:
		await curve.raise_along(outline, _settings.shape == "rounded", _clock)
	return curve


func _attempt(outline: Array[Point], heading: Point, room: Room, freedom: Dictionary) -> Samples:
	var avoided := room if _settings.avoid_walls else null
	# A flowing line that avoids the walls finds the margin by itself.
	if room.has_margin() and not (_settings.shape == "flowing" and _settings.avoid_walls):
		outline = await _centre.centred(outline, room)
	if _settings.shape == "flowing":
		return await _flow(outline, heading, avoided, freedom)
	if _settings.shape == "rounded":
		if room.has_margin():
			outline = await _centre.snapped_to_middles(outline, room)
		outline = Outline.without_straight_corners(outline)
		if avoided != null and freedom.may_move:
			var mover := Mover.new(_settings.radius, _settings.waypoints == "taut" and not room.has_margin(), room, _clock)
			outline = await mover.make_space(outline)
		await _outline.leave_along(outline, heading, _settings.radius, avoided)
		outline = await _outline.through_stops(outline, _settings.radius, avoided)
		return await _rounded.along(outline, _settings.radius, _settings.smooth, avoided)
	await _outline.leave_along(outline, heading, LEAD_RADIUS, avoided)
	var knots: Array[Point] = await _on_ground(Outline.merged(outline))
	if avoided != null:
		knots = await _spline.repaired(knots, _settings, avoided)
	return await _spline.through(knots, _settings, _ground != null)


func _flow(outline: Array[Point], heading: Point, room: Room, freedom: Dictionary) -> Samples:
	if outline.size() == 1:
		return Samples.new(outline[0])
	var tension: float = Flowing.TENSION * freedom.tension
	if room == null:
		# With no walls to hold it, only its waypoints do.
		tension = Flowing.tension_without_walls(outline)
		for corner in outline:
			corner.is_stop = true
	if not await _outline.leave_along(outline, heading, LEAD_RADIUS, room):
		heading = null
	outline = await _outline.through_stops(outline, LEAD_RADIUS, room)
	if freedom.may_move:
		outline = await _flowing.relaxed(outline, heading, tension, room)
		if room != null:
			# Its pieces are too short to stray from the chain, and to shrink one for its cost would only dent the line.
			room = room.widened(0.0)
			room.costs = null
	return await _flowing.along(outline, _settings.smooth, room)


func _on_ground(corners: Array[Point]) -> Array[Point]:
	if _ground != null:
		for corner in corners:
			corner.height = _ground.height_at(corner.x, corner.y)
			if _clock.is_late():
				await _clock.resumed
	return corners


func _cost_of(line: PackedFloat64Array, costs: Field) -> float:
	var cost := 0.0
	for i in range(2, line.size(), 2):
		cost += costs.along(line[i - 2], line[i - 1], line[i], line[i + 1])
		if _clock.is_late():
			await _clock.resumed
	return cost
