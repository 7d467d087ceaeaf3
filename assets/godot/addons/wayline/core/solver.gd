@tool
extends RefCounted
## Least squares in which each term ties at most three neighbouring unknowns, within one-sided limits. Each limit is a
## spring, which stiffens with each solve while it is pressed and slackens while it is not: a primal-dual interior-point
## method.

const Clock := preload("clock.gd")

## A solve takes a limit's slack or force down to this share of itself at the least.
const RATE := 0.1
## The slack and the force that a touching limit starts with. One further off has less force.
const FIRST_SLACK := 0.02
const FIRST_FORCE := 0.1
## The rows or limits between two looks at the clock.
const BATCH := 128

## The result of [method solve], and two spare zeros, so that no term needs a test for the end.
var unknowns := PackedFloat64Array()

# The normal equations, a symmetric matrix of five diagonals. Each row has its diagonal, the two entries to its right,
# and its right-hand side.
var _diagonal := PackedFloat64Array()
var _next := PackedFloat64Array()
var _far := PackedFloat64Array()
var _right := PackedFloat64Array()

# Each limit. The estimates of its slack and its force both stay positive, and one tends to zero.
var _first := PackedInt32Array()
var _a := PackedFloat64Array()
var _b := PackedFloat64Array()
var _gap := PackedFloat64Array()
var _give := PackedFloat64Array()
var _slack := PackedFloat64Array()
var _force := PackedFloat64Array()


## A sum that holds each of so many unknowns at zero, too weakly to matter unless no other term has it.
func _init(count: int) -> void:
	unknowns.resize(count + 2)
	unknowns.fill(0.0)
	_next = unknowns.duplicate()
	_far = unknowns.duplicate()
	_right = unknowns.duplicate()
	_diagonal.resize(count + 2)
	_diagonal.fill(1e-9)


## Adds weight * (a x + b y)², and twice the slopes times x and y, for the two unknowns from [param first] on.
func add_pair(first: int, a: float, b: float, weight: float, slope_a: float, slope_b: float) -> void:
	_diagonal[first] += weight * a * a
	_next[first] += weight * a * b
	_right[first] -= slope_a
	_diagonal[first + 1] += weight * b * b
	_right[first + 1] -= slope_b


## Adds weight * (a x + b y + c z - target)², for the three unknowns from [param first] on.
func add(first: int, a: float, b: float, c: float, target: float, weight: float) -> void:
	add_pair(first, a, b, weight, -(weight * a * target), -(weight * b * target))
	_far[first] += weight * a * c
	_next[first + 1] += weight * b * c
	_diagonal[first + 2] += weight * c * c
	_right[first + 2] += weight * c * target


## Demands that gap + a x + b y is not negative. It yields by [param give] to a unit of force.
func add_limit(first: int, a: float, b: float, gap: float, give: float) -> void:
	var slack := maxf(gap, FIRST_SLACK)
	_first.append(first)
	_a.append(a)
	_b.append(b)
	_gap.append(gap)
	_give.append(give)
	_slack.append(slack)
	_force.append(FIRST_FORCE * FIRST_SLACK / slack)


## Finds the unknowns that make the sum least within the limits, as nearly as so many solves do.
func solve(solves: int, clock: Clock) -> void:
	var count := unknowns.size() - 2
	var energy: Array[PackedFloat64Array] = [_diagonal, _next, _far, _right]
	for done in solves:
		_diagonal = energy[0].duplicate()
		_next = energy[1].duplicate()
		_far = energy[2].duplicate()
		_right = energy[3].duplicate()
		for from in range(0, _first.size(), BATCH):
			_add_springs(from, mini(from + BATCH, _first.size()), done > 0)
			if clock.is_late():
				await clock.resumed
		for from in range(0, count, BATCH):
			_eliminate(from, mini(from + BATCH, count))
			if clock.is_late():
				await clock.resumed
		for i in range(count - 1, -1, -1):
			unknowns[i] = _right[i] - _far[i] * unknowns[i + 2] - _next[i] * unknowns[i + 1]


func _add_springs(from: int, to: int, follows_solve: bool) -> void:
	for i in range(from, to):
		var first := _first[i]
		var second := first + 1
		var a := _a[i]
		var b := _b[i]
		var give := _give[i]
		var slack := _slack[i]
		var force := _force[i]
		if follows_solve:
			var gap := _gap[i] + (a * unknowns[first] + b * unknowns[second])
			force = maxf(force / (slack + give * force) * (slack * (1.0 + RATE) - gap), force * RATE)
			slack = maxf(gap + give * force, slack * RATE)
			_force[i] = force
			_slack[i] = slack
		var stiffness := force / (slack + give * force)
		var target := slack * (1.0 + RATE) - _gap[i]
		var weighted := stiffness * a
		_diagonal[first] += weighted * a
		_right[first] += weighted * target
		if b != 0.0:
			_next[first] += weighted * b
			weighted = stiffness * b
			_diagonal[second] += weighted * b
			_right[second] += weighted * target


# Gaussian elimination, which uses the rows up.
func _eliminate(from: int, to: int) -> void:
	for i in range(from, to):
		var scale := 1.0 / _diagonal[i]
		var next := _next[i]
		var far := _far[i]
		var right := _right[i]
		_next[i] = next * scale
		_far[i] = far * scale
		_right[i] = right * scale
		_diagonal[i + 1] -= next * next * scale
		_next[i + 1] -= next * far * scale
		_right[i + 1] -= next * right * scale
		_diagonal[i + 2] -= far * far * scale
		_right[i + 2] -= far * right * scale
