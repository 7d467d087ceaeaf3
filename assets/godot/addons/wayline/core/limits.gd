@tool
extends RefCounted
## What bounds the nodes of a chain in one round: the walls, and more softly the margin and dearer ground.

const Chain := preload("chain.gd")
const Clock := preload("clock.gd")
const Contacts := preload("contacts.gd")
const Crossings := preload("crossings.gd")
const Room := preload("room.gd")
const Solver := preload("solver.gd")

## The chain aims this far beyond the clearance, since a round only nearly meets its limits.
const PAD := 0.015
## How far a wall yields to a unit of force: next to nothing, but limits that conflict still have a solution.
const HARD := 1e-5
## The stiffness of a margin of one tile. Others scale so that a turn of their own radius dents them alike.
const MARGIN_AGAINST_BENDING := 20.0
const MARGIN_AGAINST_TENSION := 50.0
## The margin yields a little, so it is aimed at with this factor.
const MARGIN_EXCESS := 1.03
## How much the margin widens with each tile from a narrow place.
const FLARE := 0.3
## How far the narrowest place of a way holds the margin down to either side, in segments.
const NARROWS_REACH := 3
## How far the chain keeps from dearer ground where it can, in tiles.
const VERGE := 0.3
## The stiffness of a verge whose far side costs twice as much.
const VERGE_AGAINST_BENDING := 15.0
const VERGE_AGAINST_TENSION := 25.0
## A verge gets no stiffer than this many times that.
const STIFFEST_VERGE := 10.0
## A node often comes from the edge of a cell. It is moved this far, so that rounding does not choose the side.
const OFF_EDGE := 1e-7

var _chain: Chain
var _solver: Solver
var _step: float
var _coarseness: float
var _tension: float
var _room: Room
var _contacts: Contacts
var _crossings := Crossings.new()
# The distance from walls that each segment can have.
var _possible := PackedFloat64Array()


## A cheap stretch across the chain, as distances from it. The cost beyond an end is zero if the look ends there.
class Lane:
	var from: float
	var to: float
	var cost_before: float
	var cost_after: float

	func distance() -> float:
		return maxf(maxf(from, -to), 0.0)


## For a round in which nodes move by up to [param step], and each stands for [param coarseness] of the last round's.
## [param room] may be null.
func _init(chain: Chain, solver: Solver, step: float, coarseness: float, tension: float, room: Room) -> void:
	_chain = chain
	_solver = solver
	_step = step
	_coarseness = coarseness
	_tension = tension
	_room = room


## Gives them to the solver.
func add(clock: Clock) -> void:
	var segments := _chain.length.size()
	if _room == null:
		_contacts = Contacts.new(segments, null, 0.0)
	else:
		_contacts = Contacts.new(segments, _room.walls, maxf(_room.clearance + 0.1, _room.margin) + _step)
		await _find_walls(segments, clock)
	for i in segments:
		_add_side(i, 4 * i, 1.0)
		_add_side(i, 4 * i + 2, -1.0)
		if clock.is_late():
			await clock.resumed
	if _room == null or _room.costs == null:
		return
	for i in segments:
		if _chain.normal_x[i] != 0.0 or _chain.normal_y[i] != 0.0:
			_add_verges(i)
		if clock.is_late():
			await clock.resumed


# A segment can have half the width of the way, or the distance of a stop. That widens gradually from each narrow place.
func _find_walls(segments: int, clock: Clock) -> void:
	var x := _chain.x
	var y := _chain.y
	_possible.resize(segments)
	_possible.fill(INF)
	for i in segments:
		_contacts.find(i, x[i], y[i], x[i + 1], y[i + 1])
		var half_width := maxf((_contacts.distance[4 * i] + _contacts.distance[4 * i + 2]) * 0.5, _room.clearance + 0.001)
		if half_width != INF:
			for near in range(maxi(i - NARROWS_REACH, 0), mini(i + NARROWS_REACH + 1, segments)):
				_possible[near] = minf(_possible[near], half_width)
		for end in range(i, i + 2):
			if _chain.is_stop[end]:
				var stop := _chain.point(end)
				var enough := maxf(_room.margin, _room.clearance) + 0.2
				_possible[i] = minf(_possible[i], _room.walls.clearance(stop, stop, enough))
		if clock.is_late():
			await clock.resumed
	for i in range(1, segments):
		_possible[i] = minf(_possible[i], _possible[i - 1] + FLARE * _chain.length[i])
	for i in range(segments - 1, 0, -1):
		_possible[i - 1] = minf(_possible[i - 1], _possible[i] + FLARE * _chain.length[i])


func _add_side(segment: int, contact: int, side: float) -> void:
	var at_start := _contacts.distance[contact]
	var corner := _contacts.distance[contact + 1]
	if at_start == INF and corner == INF:
		_solver.add_limit(segment, -side, 0.0, _step, HARD)
		return
	var clearance := _room.clearance
	var possible := _possible[segment]
	var length := _chain.length[segment]
	# On the inside of a turn the curve cuts the chain's corners, by this much.
	var turn := clampf(maxf(_chain.turn[segment] * side, _chain.turn[segment + 1] * side), 0.0, 1.5)
	var cut := maxf(turn * (length - clearance * turn) * 0.125, 0.0)
	var aim := minf(minf(clearance + PAD + cut, (clearance + possible) * 0.5), possible)
	if at_start < aim + _step:
		_keep(segment, contact, aim, HARD)
	else:
		_solver.add_limit(segment, -side, 0.0, _step, HARD)
	if corner < aim + _step:
		_keep(segment, contact + 1, aim, HARD)
	if _room.margin > clearance:
		var wish := minf(_room.margin * MARGIN_EXCESS, possible)
		var squared := wish * wish
		var stiffness := MARGIN_AGAINST_BENDING / (squared * squared) + MARGIN_AGAINST_TENSION * _tension / squared
		_keep(segment, contact + 1 if corner < at_start - Contacts.TIE else contact, wish, 1.0 / (stiffness * length))


func _keep(segment: int, contact: int, distance: float, give: float) -> void:
	var x := _contacts.away_x[contact]
	var y := _contacts.away_y[contact]
	var share := _contacts.share[contact]
	var from := x * _chain.normal_x[segment] + y * _chain.normal_y[segment]
	var to := x * _chain.normal_x[segment + 1] + y * _chain.normal_y[segment + 1]
	_solver.add_limit(segment, from * (1.0 - share), to * share, _contacts.distance[contact] - distance, give)


# Keeps a node on the nearest stretch along its normal that costs about as much as the ground that it came from.
func _add_verges(index: int) -> void:
	var origin := _chain.origin_of(index)
	var usual := _room.costs.at(floori(origin.x + OFF_EDGE + 0.5), floori(origin.y + OFF_EDGE + 0.5))
	var lane := _nearest_lane(index, _step + VERGE, usual * (1.0 + _room.slack))
	if lane == null:
		return
	var verge := minf(VERGE, (lane.to - lane.from) / 2.0)
	var stiffness := (VERGE_AGAINST_BENDING + VERGE_AGAINST_TENSION * _tension) * _coarseness
	if lane.cost_before > 0.0:
		var excess := minf(lane.cost_before / usual - 1.0, STIFFEST_VERGE)
		_solver.add_limit(index, 1.0, 0.0, -lane.from - verge, 1.0 / (excess * stiffness))
	if lane.cost_after > 0.0:
		var excess := minf(lane.cost_after / usual - 1.0, STIFFEST_VERGE)
		_solver.add_limit(index, -1.0, 0.0, lane.to - verge, 1.0 / (excess * stiffness))


func _nearest_lane(index: int, reach: float, dearest: float) -> Lane:
	var x := _chain.normal_x[index] * reach
	var y := _chain.normal_y[index] * reach
	_crossings.start(_chain.x[index] - x, _chain.y[index] - y, _chain.x[index] + x, _chain.y[index] + y)
	var nearest: Lane = null
	var open: Lane = null
	var last_cost := 0.0
	while _crossings.next():
		var from := reach * (2.0 * _crossings.entered - 1.0)
		var to := reach * (2.0 * _crossings.left - 1.0)
		if to - from < 1e-9:
			continue
		var cost := _room.costs.at(_crossings.x, _crossings.y)
		if cost <= dearest:
			if open == null:
				open = Lane.new()
				open.from = from
				open.cost_before = last_cost
			open.to = to
		elif open != null:
			open.cost_after = cost
			nearest = _nearer(nearest, open)
			open = null
		last_cost = cost
	return nearest if open == null else _nearer(nearest, open)


static func _nearer(known: Lane, other: Lane) -> Lane:
	return other if known == null or other.distance() < known.distance() else known
