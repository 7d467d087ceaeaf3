extends SceneTree
## Draws each 3D case of cases.json with the Unity package's shader, compiled to SPIR-V, as NAME.unity.png. Godot only
## lends its Vulkan device and the tables. The matrices, the mesh and the texture are laid out as Unity lays them out.

## Between Godot's world and Unity's, which is left-handed.
const MIRROR := Projection(Vector4(1, 0, 0, 0), Vector4(0, 1, 0, 0), Vector4(0, 0, -1, 0), Vector4(0, 0, 0, 1))
const QUADS := 256

var _device := RenderingServer.create_local_rendering_device()
var _shader: RID
var _made: Array[RID] = []


func _initialize() -> void:
	var spirv := RDShaderSPIRV.new()
	spirv.bytecode_vertex = FileAccess.get_file_as_bytes("res://vert.spv")
	spirv.bytecode_fragment = FileAccess.get_file_as_bytes("res://frag.spv")
	_shader = _keep(_device.shader_create_from_spirv(spirv))
	for case: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://cases.json")):
		if not case.is_2d:
			_draw_case(case)
	_made.reverse()
	for made: RID in _made:
		_device.free_rid(made)
	_device.free()
	quit()


func _draw_case(case: Dictionary) -> void:
	var line := GuideLine3D.new()
	line.settings = load("res://%s.tres" % case.name)
	line.show_tuned_line = true
	line.time = case.time
	line.get_points()
	line.eat_to(case.eaten)
	var material: ShaderMaterial = line.get_child(0, true).material_override
	var picture := Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
	if line.settings.texture != null:
		picture = material.get_shader_parameter("guide_picture").get_image()
		picture.flip_y()
	line.free()

	var image := Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
	image.load_png_from_buffer(FileAccess.get_file_as_bytes("res://pictures/%s.floor.png" % case.name))
	image.convert(Image.FORMAT_RGBA8)
	image.save_png("res://pictures/%s.unity.floor.png" % case.name)
	var target := _texture(image, RenderingDevice.TEXTURE_USAGE_COLOR_ATTACHMENT_BIT | RenderingDevice.TEXTURE_USAGE_CAN_COPY_FROM_BIT)
	var globals := _globals(case, material, image.get_size())
	var sampler := RDSamplerState.new()
	sampler.min_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
	sampler.mag_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
	sampler.repeat_u = RenderingDevice.SAMPLER_REPEAT_MODE_REPEAT
	var uniforms: Array[RDUniform] = [
		_uniform(0, RenderingDevice.UNIFORM_TYPE_UNIFORM_BUFFER, _keep(_device.uniform_buffer_create(globals.size(), globals))),
		_uniform(1, RenderingDevice.UNIFORM_TYPE_TEXTURE, _texture(material.get_shader_parameter("guide_points").get_image())),
		_uniform(2, RenderingDevice.UNIFORM_TYPE_TEXTURE, _texture(material.get_shader_parameter("guide_style").get_image())),
		_uniform(3, RenderingDevice.UNIFORM_TYPE_TEXTURE, _texture(picture)),
		_uniform(4, RenderingDevice.UNIFORM_TYPE_SAMPLER, _keep(_device.sampler_create(sampler))),
	]
	_draw_quads(target, uniforms)
	image.set_data(image.get_width(), image.get_height(), false, Image.FORMAT_RGBA8, _device.texture_get_data(target, 0))
	image.save_png("res://pictures/%s.unity.png" % case.name)


# The shader's plain uniforms, in the order of their declarations.
func _globals(case: Dictionary, material: ShaderMaterial, size: Vector2) -> PackedByteArray:
	var distance: float = case.span / (2.0 * case.lens) if case.lens > 0.0 else 50.0
	var near: float = case.near * distance
	var forward := _vector(case.forward)
	var camera := Transform3D(Basis.looking_at(forward, _vector(case.up)), _vector(case.target) - forward * distance)
	var view := Projection(camera.affine_inverse()) * MIRROR
	var projection := Projection.create_orthogonal_aspect(case.span, size.aspect(), near, 1000.0)
	if case.lens > 0.0:
		projection = Projection.create_perspective(rad_to_deg(2.0 * atan(case.lens)), size.aspect(), near, 1000.0)
	var view_projection := Projection.create_depth_correction(true) * projection * view
	var placement: Projection = MIRROR * material.get_shader_parameter("guide_placement")
	return PackedVector4Array([
		view.x, view.y, view.z, view.w,
		view_projection.x, view_projection.y, view_projection.z, view_projection.w,
		Vector4(-1.0, near, 1000.0, 0.001),
		Vector4(size.x, size.y, 1.0, 1.0),
		material.get_shader_parameter("guide_walk"),
		placement.x, placement.y, placement.z, placement.w,
		Vector4.ZERO,
		Vector4.ZERO,
	]).to_byte_array()


func _draw_quads(target: RID, uniforms: Array[RDUniform]) -> void:
	var vertices := PackedVector3Array()
	for quad: int in QUADS:
		for corner: int in [0, 1, 2, 2, 1, 3]:
			vertices.append(Vector3(quad, corner, 0.0))
	var attribute := RDVertexAttribute.new()
	attribute.format = RenderingDevice.DATA_FORMAT_R32G32B32_SFLOAT
	attribute.stride = 12
	var format := _device.vertex_format_create([attribute])
	var buffer := _keep(_device.vertex_buffer_create(12 * vertices.size(), vertices.to_byte_array()))
	var blend := RDPipelineColorBlendStateAttachment.new()
	blend.set_as_mix()
	blend.src_color_blend_factor = RenderingDevice.BLEND_FACTOR_ONE
	blend.src_alpha_blend_factor = RenderingDevice.BLEND_FACTOR_ONE
	var blends := RDPipelineColorBlendState.new()
	blends.attachments = [blend]
	var framebuffer := _keep(_device.framebuffer_create([target]))
	var pipeline := _keep(_device.render_pipeline_create(
		_shader, _device.framebuffer_get_format(framebuffer), format, RenderingDevice.RENDER_PRIMITIVE_TRIANGLES,
		RDPipelineRasterizationState.new(), RDPipelineMultisampleState.new(), RDPipelineDepthStencilState.new(), blends,
	))
	var bound := _keep(_device.uniform_set_create(uniforms, _shader, 0))
	var array := _keep(_device.vertex_array_create(vertices.size(), format, [buffer]))
	var list := _device.draw_list_begin(framebuffer)
	_device.draw_list_bind_render_pipeline(list, pipeline)
	_device.draw_list_bind_uniform_set(list, bound, 0)
	_device.draw_list_bind_vertex_array(list, array)
	_device.draw_list_draw(list, false, 1)
	_device.draw_list_end()


func _texture(image: Image, usage: int = RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT) -> RID:
	var format := RDTextureFormat.new()
	format.width = image.get_width()
	format.height = image.get_height()
	format.mipmaps = image.get_mipmap_count() + 1
	format.usage_bits = usage | RenderingDevice.TEXTURE_USAGE_CAN_UPDATE_BIT
	var is_float := image.get_format() == Image.FORMAT_RGBAF
	format.format = RenderingDevice.DATA_FORMAT_R32G32B32A32_SFLOAT if is_float else RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM
	return _keep(_device.texture_create(format, RDTextureView.new(), [image.get_data()]))


func _uniform(binding: int, type: RenderingDevice.UniformType, id: RID) -> RDUniform:
	var uniform := RDUniform.new()
	uniform.binding = binding
	uniform.uniform_type = type
	uniform.add_id(id)
	return uniform


func _keep(made: RID) -> RID:
	_made.append(made)
	return made


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
