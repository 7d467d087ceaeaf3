extends SceneTree
## Draws each case of cases.json over its floor, as NAME.METHOD.png, and the floor alone as NAME.METHOD.floor.png.

const FLOOR_SHADER := """
shader_type spatial;
render_mode unshaded, cull_disabled;
uniform sampler2D picture : source_color, filter_nearest;
void vertex() { POSITION = vec4(VERTEX.xy * 2.0, CLIP_SPACE_FAR + 1e-6, 1.0); }
void fragment() { ALBEDO = texture(picture, SCREEN_UV).rgb; }
"""

var _floor_shader := Shader.new()


func _initialize() -> void:
	_floor_shader.code = FLOOR_SHADER
	for case: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://cases.json")):
		var floor_image := Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
		floor_image.load_png_from_buffer(FileAccess.get_file_as_bytes("res://pictures/%s.floor.png" % case.name))
		var viewport := SubViewport.new()
		viewport.size = floor_image.get_size()
		viewport.own_world_3d = true
		viewport.disable_3d = case.is_2d
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		root.add_child(viewport)
		var floor_texture := ImageTexture.create_from_image(floor_image)
		var line: Node = _set_up_2d(viewport, case, floor_texture) if case.is_2d else _set_up_3d(viewport, case, floor_texture)
		var stem := "res://pictures/%s.%s" % [case.name, RenderingServer.get_current_rendering_method()]
		await _save(viewport, stem + ".floor.png")
		line.settings = load("res://%s.tres" % case.name)
		line.show_tuned_line = true
		line.time = case.time
		viewport.add_child(line)
		line.process_mode = Node.PROCESS_MODE_DISABLED
		line.get_points()
		line.eat_to(case.eaten)
		await _save(viewport, stem + ".png")
		viewport.queue_free()
	quit()


func _save(viewport: SubViewport, path: String) -> void:
	await process_frame
	await RenderingServer.frame_post_draw
	viewport.get_texture().get_image().save_png(path)


func _set_up_2d(viewport: SubViewport, case: Dictionary, floor_texture: Texture2D) -> Node:
	var sprite := Sprite2D.new()
	sprite.texture = floor_texture
	sprite.centered = false
	viewport.add_child(sprite)
	var line := GuideLine2D.new()
	line.scale = Vector2.ONE * viewport.size.y / case.span
	line.position = Vector2(viewport.size) / 2.0 - Vector2(case.target[0], case.target[2]) * line.scale
	return line


func _set_up_3d(viewport: SubViewport, case: Dictionary, floor_texture: Texture2D) -> Node:
	var material := ShaderMaterial.new()
	material.shader = _floor_shader
	material.set_shader_parameter("picture", floor_texture)
	var quad := MeshInstance3D.new()
	quad.mesh = QuadMesh.new()
	quad.material_override = material
	quad.extra_cull_margin = 10000.0
	viewport.add_child(quad)
	var camera := Camera3D.new()
	var distance: float = case.span / (2.0 * case.lens) if case.lens > 0.0 else 50.0
	if case.lens > 0.0:
		camera.set_perspective(rad_to_deg(2.0 * atan(case.lens)), case.near * distance, 1000.0)
	else:
		camera.set_orthogonal(case.span, 1.0, 1000.0)
	var forward := _vector(case.forward)
	camera.transform = Transform3D(Basis.looking_at(forward, _vector(case.up)), _vector(case.target) - forward * distance)
	viewport.add_child(camera)
	return GuideLine3D.new()


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
