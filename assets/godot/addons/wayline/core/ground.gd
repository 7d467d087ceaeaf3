@tool
extends RefCounted
## The surface that the heights of the cells give. Slopes are bilinear between their centres. A cliff takes no part in
## that, so it stays upright. Each quarter of a cell is thus one bilinear patch.

const Field := preload("field.gd")
const ShapeSettings := preload("shape_settings.gd")

## Heights such as 0.6 and 1.1 differ by a little over 0.5 in binary, which must not make a cliff.
const ROUNDING := 1e-9
const MOST_HEIGHT := 4096.0

var heights: Field
var is_steps: bool
## The greatest difference in height that is no cliff.
var climb: float

var _patches := {}


class Patch:
	## Its cell's centre.
	var x: float
	var y: float
	## Its heights there, at the middles of the edges that x and y lead to, and at the corner.
	var centre: float
	var along_x: float
	var along_y: float
	var corner: float

	func height_at(at_x: float, at_y: float) -> float:
		var share_x := 2.0 * absf(at_x - x)
		return lerpf(lerpf(centre, along_x, share_x), lerpf(along_y, corner, share_x), 2.0 * absf(at_y - y))


func _init(height: Callable, settings: ShapeSettings) -> void:
	heights = Field.new(height, 0.0, -MOST_HEIGHT, MOST_HEIGHT)
	is_steps = settings.ground == "steps"
	climb = settings.climb + ROUNDING


func height_at(x: float, y: float) -> float:
	var column := floori(x + 0.5)
	var row := floori(y + 0.5)
	return quarter(2 * column - int(x < column), 2 * row - int(y < row)).height_at(x, y)


## The quarter of a cell that starts at half of these coordinates.
func quarter(x: int, y: int) -> Patch:
	var patch: Patch = _patches.get(Vector2i(x, y))
	if patch == null:
		patch = _make((x + 1) >> 1, (y + 1) >> 1, 1 - 2 * (x & 1), 1 - 2 * (y & 1))
		_patches[Vector2i(x, y)] = patch
	return patch


func _make(x: int, y: int, step_x: int, step_y: int) -> Patch:
	var own := heights.at(x, y)
	var patch := Patch.new()
	patch.x = x
	patch.y = y
	patch.centre = own
	patch.along_x = own
	patch.along_y = own
	patch.corner = own
	if is_steps:
		return patch
	var beside_x := heights.at(x + step_x, y)
	var beside_y := heights.at(x, y + step_y)
	var opposite := heights.at(x + step_x, y + step_y)
	var joins_x := absf(own - beside_x) <= climb
	var joins_y := absf(own - beside_y) <= climb
	var x_leads_on := absf(beside_x - opposite) <= climb
	var y_leads_on := absf(beside_y - opposite) <= climb
	# The corner is the mean of those of its four cells that can be walked to around it.
	var has_opposite := float(joins_x and x_leads_on or joins_y and y_leads_on)
	var has_x := float(joins_x or has_opposite > 0.0 and x_leads_on)
	var has_y := float(joins_y or has_opposite > 0.0 and y_leads_on)
	var rise := has_x * (beside_x - own) + has_y * (beside_y - own) + has_opposite * (opposite - own)
	patch.corner += rise / (1.0 + has_x + has_y + has_opposite)
	if joins_x:
		patch.along_x += (beside_x - own) / 2.0
	if joins_y:
		patch.along_y += (beside_y - own) / 2.0
	return patch
