@tool
class_name GuideLine2D
extends Node2D
## The line from a character to its goal, shaped and drawn as it was tuned in Wayline.
##
## Give it [member settings] and a path. It lies in this node's own space, so do not make it a child of the character.

## A new line is finished and shows. Until then the last one stays.
signal shaped
## The character has left the line. Find a new path.
signal strayed
## All of the line is eaten.
signal arrived

const Guide := preload("guide.gd")
const Path := preload("path.gd")

## What Wayline exported.
@export var settings: GuideLineSettings:
	set(value):
		settings = value
		_guide.settings = value
		update_configuration_warnings()
## It eats the line as it moves. Without one, call [method follow] or [method eat_to].
@export var character: Node2D
## Start a new line where the character stands on the path's first cell, and in the way that it is moving.
@export var start_at_character := true
## Show the line that was tuned until there is a path. The editor always does.
@export var show_tuned_line := false:
	set(value):
		show_tuned_line = value
		_guide.shows_tuned_line = value or Engine.is_editor_hint()

## The seconds that the pattern has flowed for.
var time: float:
	get: return _guide.seconds
	set(value): _guide.seconds = value

var _guide := Guide.new(preload("shaders/line_2d.gdshader"), null, true)
var _instance := MeshInstance2D.new()


func _init() -> void:
	_guide.shows_tuned_line = Engine.is_editor_hint()
	_guide.shaped.connect(shaped.emit)
	_guide.strayed.connect(strayed.emit)
	_guide.arrived.connect(arrived.emit)
	_instance.mesh = _guide.ribbon.mesh
	_instance.material = _guide.ribbon.material
	add_child(_instance, false, INTERNAL_MODE_FRONT)


func _enter_tree() -> void:
	var is_linear := get_viewport().use_hdr_2d and RenderingServer.get_current_rendering_method() != "gl_compatibility"
	_guide.ribbon.material.set_shader_parameter(&"guide_is_linear", is_linear)


func _process(delta: float) -> void:
	_guide.advance(delta)
	if _has_character():
		follow(character.global_position)


func _get_configuration_warnings() -> PackedStringArray:
	return ["Set Settings to the guide_line.tres that Wayline exported."] if settings == null else []


## Lays the line along the [Vector2i] cells of the game's own search. Each callback takes a cell, and says whether it
## is a wall, what a tile of travel costs on it, or how many tiles high it is. [param vias] are the indices of cells
## that no shortcut may leave out.
func set_path(cells: Array, is_wall := Callable(), cost := Callable(), height := Callable(), vias := []) -> void:
	var path := Path.through_cells(cells, is_wall, cost, height)
	path.options.vias = vias
	_lay(path)


## Lays it along points of the ground, in global coordinates. The callbacks are those of [method set_path].
func set_points(points: PackedVector2Array, is_wall := Callable(), cost := Callable(), height := Callable()) -> void:
	var local := PackedVector3Array()
	for point: Vector2 in _local_from_global() * points:
		local.append(Vector3(point.x, point.y, 0.0))
	_lay(Path.through_points(local, is_wall, cost, height))


## Lays it along what [method AStarGrid2D.get_id_path] found, with that grid's walls, weights and positions.
func set_astar_path(grid: AStarGrid2D, cells: Array) -> void:
	_lay(Path.on_astar_grid(grid, cells, Callable()))


## Lays it along tiles of [param layer], wherever that is. Unless [param is_wall] says otherwise, the walls are the tiles
## that collide. Without physics they are the layer's tiles, or its gaps if most of the path is on tiles.
func set_tile_path(layer: TileMapLayer, tiles: Array, is_wall := Callable(), cost := Callable()) -> void:
	_lay(Path.on_tiles(layer, _local_from_global() * layer.global_transform, tiles, is_wall, cost))


## Lays it along the path that [param agent] has now. Call it from the agent's [signal NavigationAgent2D.path_changed].
func set_agent_path(agent: NavigationAgent2D, is_wall := Callable()) -> void:
	set_points(agent.get_current_navigation_path(), is_wall)


## Removes the line.
func clear() -> void:
	set_path([])
	_guide.finish()


## Shows the line from [param distance] along it, in this node's units.
func eat_to(distance: float) -> void:
	_guide.eat_to(distance)


## Eats up to a character at a global position. The line never grows back, and never jumps across a U-turn.
func follow(global_point: Vector2) -> void:
	var local := to_local(global_point)
	_guide.follow(Vector3(local.x, local.y, 0.0))


## Whether the newest path is still being shaped.
func is_shaping() -> bool:
	return _guide.is_shaping()


## The whole line, in this node's space. If it is still being shaped, that is finished first.
func get_points() -> PackedVector2Array:
	var points := PackedVector2Array()
	for point: Vector3 in _guide.get_points():
		points.append(Vector2(point.x, point.y))
	return points


## The point at [param distance] along it, likewise.
func get_point_at(distance: float) -> Vector2:
	var point := _guide.get_point_at(distance)
	return Vector2(point.x, point.y)


## Its length, likewise.
func get_length() -> float:
	return _guide.get_length()


## How much of it is eaten.
func get_eaten() -> float:
	return _guide.get_eaten()


func _lay(path: Path) -> void:
	if start_at_character and _has_character():
		var local := _local_from_global() * character.global_position
		_guide.set_path(path, Vector3(local.x, local.y, 0.0))
	else:
		_guide.set_path(path)


func _has_character() -> bool:
	return is_instance_valid(character) and character.is_inside_tree() and not Engine.is_editor_hint()


func _local_from_global() -> Transform2D:
	return (global_transform if is_inside_tree() else transform).affine_inverse()
