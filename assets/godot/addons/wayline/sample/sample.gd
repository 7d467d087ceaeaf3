extends Node2D
## Click, walk, eat. The game finds the path with AStarGrid2D, and the guide line does the rest.

const MAP: Array[String] = [
	"########################",
	"#.......#..............#",
	"#.......#..............#",
	"#..##...#....#######...#",
	"#..##........#.........#",
	"#............#.........#",
	"#######...####....######",
	"#............#.........#",
	"#............#.........#",
	"#...######...#####..#..#",
	"#........#..........#..#",
	"#........#..........#..#",
	"########################",
	"########################",
]
const TILE := 48.0
const SPEED := 4.0 * TILE

var _grid := AStarGrid2D.new()
var _goal := Vector2i(22, 11)
var _is_walking := true

@onready var _line: GuideLine2D = $GuideLine2D
@onready var _player: Node2D = $Player


func _ready() -> void:
	_grid.region = Rect2i(0, 0, MAP[0].length(), MAP.size())
	_grid.cell_size = Vector2(TILE, TILE)
	_grid.offset = _grid.cell_size / 2.0
	_grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	_grid.update()
	for y: int in MAP.size():
		for x: int in MAP[y].length():
			_grid.set_point_solid(Vector2i(x, y), MAP[y][x] == "#")
	_player.position = _grid.get_point_position(Vector2i(1, 1))
	_line.strayed.connect(_find_path)
	_find_path()


func _unhandled_input(event: InputEvent) -> void:
	var click := make_input_local(event) as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT and _is_floor(click.position):
		_goal = _cell_at(click.position)
		_is_walking = true
		_find_path()


func _process(delta: float) -> void:
	var steering := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	var target := _player.position
	if steering != Vector2.ZERO:
		_is_walking = false
		target += steering * TILE
	elif _is_walking and not _line.is_shaping():
		target = _line.get_point_at(_line.get_eaten() + TILE / 4.0)
	var next := _player.position.move_toward(target, SPEED * delta)
	if not next.is_equal_approx(_player.position) and _is_floor(next):
		_player.rotation = lerp_angle(_player.rotation, _player.position.angle_to_point(next), minf(15.0 * delta, 1.0))
		_player.position = next


func _draw() -> void:
	for y: int in MAP.size():
		for x: int in MAP[y].length():
			var tile := Rect2(x * TILE, y * TILE, TILE, TILE)
			draw_rect(tile, Color("323b59"))
			draw_rect(tile.grow(-0.5), Color("4b5880") if MAP[y][x] == "#" else Color("232a42"))


func _find_path() -> void:
	_line.set_astar_path(_grid, _grid.get_id_path(_cell_at(_player.position), _goal))


func _cell_at(point: Vector2) -> Vector2i:
	return Vector2i((point / TILE).floor())


func _is_floor(point: Vector2) -> bool:
	return _grid.is_in_boundsv(_cell_at(point)) and not _grid.is_point_solid(_cell_at(point))
