# Draws Wayline's demo as a game would, and prints the median time of a frame while the camera turns.
# Arguments: the JSON file that `frames.rs` writes, and where to save the last picture.
#
# The picture goes to a viewport of its own and is never shown, since Wayline's is not either. The walls are one
# instanced box, the sun has one shadow map of the size that Godot gives a phone, and the line is a plain strip, unlit
# and without a glow.
extends SceneTree

const WARM_UP_FRAMES := 4
const TIMED_FRAMES := 15

var demo: Dictionary
var viewport := SubViewport.new()
var pivot := Node3D.new()


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	demo = JSON.parse_string(FileAccess.get_file_as_string(arguments[0]))
	viewport.size = Vector2i(1920, 1080)
	viewport.msaa_3d = Viewport.MSAA_4X
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(viewport)
	add_camera()
	add_sun()
	add_map()
	add_line()

	var times: Array[int] = []
	for frame in WARM_UP_FRAMES + TIMED_FRAMES:
		var start := Time.get_ticks_usec()
		pivot.rotate_y(1e-4)
		await RenderingServer.frame_post_draw
		if frame >= WARM_UP_FRAMES:
			times.append(Time.get_ticks_usec() - start)
	times.sort()
	print("median ms: ", times[TIMED_FRAMES / 2] / 1000.0)
	viewport.get_texture().get_image().save_png(arguments[1])
	quit()


func add_camera() -> void:
	var camera := Camera3D.new()
	camera.fov = demo.field_of_view
	camera.far = 2.0 * vector(demo.eye).length()
	camera.transform = Transform3D(Basis.looking_at(-vector(demo.eye)), vector(demo.eye))
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(demo.colors.sky)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.DIM_GRAY
	pivot.position = vector(demo.target)
	pivot.add_child(camera)
	viewport.add_child(pivot)


func add_sun() -> void:
	RenderingServer.directional_shadow_atlas_set_size(2048, true)
	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(Vector3(0.78, -1.8, 0.62))
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	viewport.add_child(sun)


func add_map() -> void:
	var slab := MeshInstance3D.new()
	slab.mesh = box(Vector3(demo.size[0], demo.slab, demo.size[1]), demo.colors.floor)
	slab.position = Vector3(demo.size[0] - 1, -demo.slab, demo.size[1] - 1) / 2
	slab.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	viewport.add_child(slab)

	var walls := MultiMeshInstance3D.new()
	walls.multimesh = MultiMesh.new()
	walls.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	walls.multimesh.mesh = box(Vector3(1, demo.wall_height, 1), demo.colors.wall)
	walls.multimesh.instance_count = demo.walls.size()
	for index in demo.walls.size():
		var centre := Vector3(demo.walls[index][0], demo.wall_height / 2, demo.walls[index][1])
		walls.multimesh.set_instance_transform(index, Transform3D(Basis(), centre))
	viewport.add_child(walls)


func add_line() -> void:
	var paint := StandardMaterial3D.new()
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	paint.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	paint.cull_mode = BaseMaterial3D.CULL_DISABLED
	paint.vertex_color_use_as_albedo = true
	var strip := ImmediateMesh.new()
	strip.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP, paint)
	var last: int = demo.line.size() - 1
	for index in last + 1:
		var along := vector(demo.line[mini(index + 1, last)]) - vector(demo.line[maxi(index - 1, 0)])
		var aside: Vector3 = along.cross(Vector3.UP).normalized() * demo.width / 2
		strip.surface_set_color(Color.AQUA.lerp(Color.HOT_PINK, float(index) / last))
		strip.surface_add_vertex(vector(demo.line[index]) - aside)
		strip.surface_add_vertex(vector(demo.line[index]) + aside)
	strip.surface_end()
	var line := MeshInstance3D.new()
	line.mesh = strip
	viewport.add_child(line)


func box(size: Vector3, color: String) -> BoxMesh:
	var mesh := BoxMesh.new()
	mesh.size = size
	mesh.material = StandardMaterial3D.new()
	mesh.material.albedo_color = Color(color)
	return mesh


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
