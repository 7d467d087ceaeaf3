extends SceneTree
## For scripts/gallery: Wayline's picture of the demo, beside a Godot scene that draws the same route with the add-on.

# The same as in that script.
const PROGRESS := 0.2
const CENTER := Vector3(9.0, 0.0, 5.0)
const SPAN := 11.5
const PITCH_DEGREES := 54.0
const LENS := 0.24


func _initialize() -> void:
	var preview := Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
	preview.load_png_from_buffer(FileAccess.get_file_as_bytes("res://wayline.png"))
	var size := preview.get_size()
	var game := _new_viewport(size)
	game.msaa_3d = Viewport.MSAA_4X
	game.own_world_3d = true
	_build_game(game)
	var sheet := _new_viewport(Vector2i(2 * size.x + 6, size.y))
	_add_picture(sheet, ImageTexture.create_from_image(preview), 0, "Wayline")
	_add_picture(sheet, game.get_texture(), size.x + 6, "Godot 4")
	for frame: int in 4:
		await RenderingServer.frame_post_draw
	sheet.get_texture().get_image().save_png("res://both.png")
	quit()


func _build_game(game: SubViewport) -> void:
	var rows := FileAccess.get_file_as_string("res://walls.txt").split("\n", false)
	var area := Rect2i(0, 0, rows[0].length(), rows.size())
	var is_wall := func(cell: Vector2i) -> bool: return not area.has_point(cell) or rows[cell.y][cell.x] == "#"
	for y: int in area.size.y:
		for x: int in area.size.x:
			var height := 0.55 if is_wall.call(Vector2i(x, y)) else 0.0
			var box := BoxMesh.new()
			box.size = Vector3(0.97, 1.0, 0.97)
			var color := Color("7d6f64") if height > 0.0 else Color("2c3a35")
			_add_mesh(game, box, Vector3(x, height - 0.5, y), color.darkened(0.07 * ((x + y) % 2)))

	var route: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://line.json"))
	var line := GuideLine3D.new()
	line.settings = load("res://guide_line.tres")
	line.process_mode = Node.PROCESS_MODE_DISABLED
	game.add_child(line)
	line.set_path(route.cells.map(func(cell: Array) -> Vector2i: return Vector2i(cell[0], cell[1])), is_wall)
	line.eat_to(PROGRESS * line.get_length())
	var body := CapsuleMesh.new()
	body.radius = 0.26
	body.height = 1.0
	_add_mesh(game, body, line.get_point_at(line.get_eaten()) + Vector3(0.0, 0.3, 0.0), Color("f3e6cf"))

	var camera := Camera3D.new()
	camera.set_perspective(rad_to_deg(2.0 * atan(LENS)), 5.0, 80.0)
	camera.rotation_degrees.x = -PITCH_DEGREES
	camera.position = CENTER + camera.basis.z * SPAN / (2.0 * LENS)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color("121816")
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.55, 0.58, 0.68)
	game.add_child(camera)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-50.0, -130.0, 0.0)
	sun.shadow_enabled = true
	game.add_child(sun)


func _new_viewport(size: Vector2i) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = size
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(viewport)
	return viewport


func _add_mesh(game: SubViewport, mesh: PrimitiveMesh, centre: Vector3, color: Color) -> void:
	mesh.material = StandardMaterial3D.new()
	mesh.material.albedo_color = color
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = centre
	game.add_child(instance)


func _add_picture(sheet: SubViewport, texture: Texture2D, left: int, title: String) -> void:
	var picture := TextureRect.new()
	picture.texture = texture
	picture.position.x = left
	sheet.add_child(picture)
	var plate := StyleBoxFlat.new()
	plate.bg_color = Color(0.0, 0.0, 0.0, 0.6)
	plate.set_corner_radius_all(6)
	plate.set_content_margin_all(8.0)
	var label := Label.new()
	label.text = title
	label.position = Vector2(12, 12)
	label.add_theme_font_size_override("font_size", 22)
	label.add_theme_stylebox_override("normal", plate)
	picture.add_child(label)
