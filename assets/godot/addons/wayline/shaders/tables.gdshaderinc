// What ribbon.gdshaderinc reads, in 2D and in 3D. The script ribbon.gd sets it all.

// The tiles eaten, the tiles that the pattern has flowed, the cut's segment, and the last point's number.
uniform vec4 guide_walk;
// From x, height and y in tiles to the node's own space.
uniform mat4 guide_placement;
uniform sampler2D guide_points : filter_nearest, repeat_disable;
uniform sampler2D guide_style : filter_nearest, repeat_disable;
uniform sampler2D guide_picture : filter_linear_mipmap, repeat_enable;

varying flat int guide_quad;
varying vec4 guide_color;
varying vec4 guide_place;
varying vec4 guide_scales;

vec4 point_texel(int index) {
	return texelFetch(guide_points, ivec2(index & 255, index >> 8), 0);
}

vec4 style_texel(int column, int row) {
	return texelFetch(guide_style, ivec2(column, row), 0);
}

vec4 picture_texel(vec2 uv, float level) {
	return textureLod(guide_picture, uv, level);
}

vec2 picture_size() {
	return vec2(textureSize(guide_picture, 0));
}

// The six vertices of a quad are its corners 0, 1, 2, 2, 1 and 3.
int corner_of(int vertex_number) {
	int within = vertex_number % 6;
	return within < 3 ? within : (within == 5 ? 3 : 5 - within);
}

#include "ribbon.gdshaderinc"
