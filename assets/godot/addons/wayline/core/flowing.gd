@tool
extends RefCounted
## The flowing shape: the quadratic B-spline of a chain that bends as little as the walls allow. Each round spaces its
## nodes evenly, and moves them all along their normals at once. That only aims at the clearance, so each segment is
## then checked exactly, and around one that fails, the chain goes back to its outline, which is clear.

const Chain := preload("chain.gd")
const Clock := preload("clock.gd")
const Fillet := preload("fillet.gd")
const Limits := preload("limits.gd")
const Outline := preload("outline.gd")
const Point := preload("point.gd")
const Room := preload("room.gd")
const Samples := preload("curve.gd")
const Solver := preload("solver.gd")

## What a tile of length costs against bending. A line then turns within about six tiles of a corner.
const TENSION := 0.03
## The greatest tension of a line that no walls hold.
const MOST := 100.0
## How far a node may move in each of the first rounds, in tiles. These only find the way roughly.
const COARSE_STEPS: Array[float] = [0.5, 1.0, 1.0, 1.0]
## Their segments are this many times as long. At twice the length they lose the loops at via cells.
const COARSE := 1.5
## The steps of the next rounds. The chain is spaced evenly before each round of either kind.
const FINE_STEPS: Array[float] = [0.5, 0.3]
## Those of the last rounds. Spacing the chain again would cut its corners, so these leave it out.
const SETTLING_STEPS: Array[float] = [0.1]
const TIGHT_SETTLING_STEPS: Array[float] = [0.15, 0.08]
## From this tension up, a chain among walls has no wide turns to find, and needs only these.
const TAUT := 1.0
const TAUT_COARSE_STEPS: Array[float] = [1.0, 1.0, 1.0]
const TAUT_FINE_STEPS: Array[float] = [0.5]
## A chain that tension or costs hold near its outline skips the last coarse round, up to this margin.
const NEAR_MARGIN := 2.0
## The solves in a round of each kind.
const MOVING_SOLVES := 5
const SETTLING_SOLVES := 8
## A parabola turns sharply at the end of its shorter arm, so the other is no longer than this many times that.
const MOST_ARM_RATIO := 1.5
## A chain rejoins its outline no nearer to a corner than this, in tiles, which leaves that corner its turn.
const CORNER_ROOM := 0.8

var _clock: Clock
var _fillet: Fillet


func _init(clock: Clock) -> void:
	_clock = clock
	_fillet = Fillet.new(clock)

## A hairpin becomes a loop as wide as the tension lets it, so short legs need more of it.
static func tension_without_walls(outline: Array[Point]) -> float:
	var mean_leg := Outline.length(outline) / (outline.size() - 1.0)
	return clampf(1.0 / (mean_leg * mean_leg), TENSION, MOST)


## The curve along [param corners], with about [param smooth] samples to four pieces, which are two tiles.
func along(corners: Array[Point], smooth: int, room: Room) -> Samples:
	var arms := func(index: int) -> PackedFloat64Array:
		var back := Chain.arm_share(corners[index - 1].is_stop) * corners[index - 1].distance(corners[index])
		var forth := Chain.arm_share(corners[index + 1].is_stop) * corners[index + 1].distance(corners[index])
		var most := MOST_ARM_RATIO * minf(back, forth)
		return PackedFloat64Array([minf(back, most), minf(forth, most)])
	return await _fillet.along(corners, arms, _add_parabola, ((smooth + 2) >> 2) + 1, room)


## The corners of the relaxed chain along [param outline]. [param heading] and [param room] may be null.
func relaxed(outline: Array[Point], heading: Point, tension: float, room: Room) -> Array[Point]:
	var chain := Chain.new(outline, _clock)
	# A clearance that all but fills a one-tile corridor needs shorter segments to get round its corners.
	var is_tight := room != null and room.clearance > 0.4 and room.clearance < 0.5
	var is_taut := room != null and tension >= TAUT
	var is_near := room != null and not is_tight and room.margin <= NEAR_MARGIN and (is_taut or room.costs != null)
	var spacing := 0.35 if is_tight else 0.5
	var coarseness := 1.0 if is_tight else COARSE
	var coarse_steps: Array[float] = TAUT_COARSE_STEPS if is_taut else COARSE_STEPS
	for i in coarse_steps.size() - int(is_near):
		await chain.space_evenly(spacing * coarseness)
		await _move(chain, coarse_steps[i], coarseness, MOVING_SOLVES, heading, tension, room)
	for step: float in TAUT_FINE_STEPS if is_taut else FINE_STEPS:
		await chain.space_evenly(spacing)
		await _move(chain, step, 1.0, MOVING_SOLVES, heading, tension, room)
	# Where only a margin holds a taut chain, it is well off the walls already.
	if is_tight or not (is_taut and room.has_margin() and room.costs == null):
		for step: float in TIGHT_SETTLING_STEPS if is_tight else SETTLING_STEPS:
			await _move(chain, step, 1.0, SETTLING_SOLVES, heading, tension, room)
	await chain.straighten_stops(heading)
	var is_back: Array[bool] = chain.is_stop.duplicate()
	if room != null:
		await _put_back(chain, is_back, room)
	var corners: Array[Point] = [chain.point(0)]
	for i in range(1, is_back.size()):
		var is_on_outline := is_back[i - 1] and is_back[i]
		if is_on_outline:
			for at in range(floori(chain.origin[i - 1]) + 1, ceili(chain.origin[i])):
				_add_new(corners, outline[at])
		# Without the nodes between them, the outline's corners have whole legs to turn on.
		if chain.is_stop[i] or not (is_on_outline and is_back[i + 1]):
			_add_new(corners, chain.point(i))
		if _clock.is_late():
			await _clock.resumed
	return corners


static func _add_parabola(curve: Samples, corner: Point, to: Point, samples: int) -> void:
	var leaving := Point.new(2.0 * (corner.x - curve.last.x), 2.0 * (corner.y - curve.last.y))
	var arriving := Point.new(2.0 * (to.x - corner.x), 2.0 * (to.y - corner.y))
	curve.add_piece(to, leaving, arriving, curve.segments_to(to, samples))


static func _add_new(corners: Array[Point], corner: Point) -> void:
	if corner.is_stop or not corner.is_at(corners[-1]):
		corners.append(corner)


func _move(chain: Chain, step: float, coarseness: float, solves: int, heading: Point, tension: float, room: Room) -> void:
	await chain.straighten_stops(heading)
	await chain.measure(heading != null)
	var solver := Solver.new(chain.x.size())
	var limits := Limits.new(chain, solver, step, coarseness, tension, room)
	await chain.add_energy(solver, tension)
	await limits.add(_clock)
	await solver.solve(solves, _clock)
	chain.shift(solver.unknowns, 1.2 * step)


# Puts the nodes around each segment that is too near a wall back on the outline, and notes which those are.
func _put_back(chain: Chain, is_back: Array[bool], room: Room) -> void:
	var i := 0
	while i + 1 < is_back.size():
		if _clock.is_late():
			await _clock.resumed
		var segment := PackedFloat64Array([chain.x[i], chain.y[i], chain.x[i + 1], chain.y[i + 1]])
		# Only the first leg can be inside the clearance, and then least so at the character.
		var replaced := chain.origin_of(0 if chain.origin[i] < 1.0 else i)
		if is_back[i] and is_back[i + 1] or room.allows(segment, PackedFloat64Array([replaced.x, replaced.y])):
			i += 1
			continue
		var first := i
		var last := i + 1
		while first > 0 and not _can_rejoin_at(chain, first) and not (is_back[first - 1] and is_back[first]):
			first -= 1
		while last + 1 < is_back.size() and not _can_rejoin_at(chain, last):
			last += 1
		for at in range(first, last + 1):
			chain.put(at, chain.origin_of(at))
			is_back[at] = true
		i = maxi(first - 1, 0)


static func _can_rejoin_at(chain: Chain, index: int) -> bool:
	# The neighbours of a stop go back together, so that they stay in line with it.
	if chain.is_stop[index - 1] or chain.is_stop[index] or chain.is_stop[index + 1]:
		return false
	var place := chain.origin_of(index)
	var leg := chain.origin[index]
	return minf(chain.outline[floori(leg)].distance(place), chain.outline[ceili(leg)].distance(place)) >= CORNER_ROOM
