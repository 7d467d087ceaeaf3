// One unlit pass with no LightMode, which the built-in pipeline, URP and URP's 2D renderer all draw.
Shader "Wayline/Guide Line"
{
    Properties
    {
        // The second material has Greater and 1, for the parts of the line that lie behind something.
        [Enum(UnityEngine.Rendering.CompareFunction)] _ZTest ("Depth test", Float) = 4
        [ToggleUI] _IsHidden ("Draws the hidden parts", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" "DisableBatching" = "True" }
        Pass
        {
            Blend One OneMinusSrcAlpha
            Cull Off
            ZWrite Off
            ZTest [_ZTest]

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            // The tiles eaten, the tiles that the pattern has flowed, the cut's segment, and the last point's number.
            float4 _GuideWalk;
            // From x, height and y in tiles to the world.
            float4x4 _GuidePlacement;
            Texture2D<float4> _GuidePoints;
            Texture2D<float4> _GuideStyle;
            Texture2D<float4> _GuidePicture;
            SamplerState sampler_GuidePicture;
            float _IsHidden;
            // URP sets it, with the render scale counted. Elsewhere it is zero.
            float4 _ScaledScreenParams;

            float4 point_texel(int index) { return _GuidePoints.Load(int3(index & 255, index >> 8, 0)); }

            float4 style_texel(int column, int row) { return _GuideStyle.Load(int3(column, row, 0)); }

            float4 picture_texel(float2 uv, float level)
            {
                return _GuidePicture.SampleLevel(sampler_GuidePicture, float2(uv.x, 1.0 - uv.y), level);
            }

            float2 picture_size()
            {
                uint width, height;
                _GuidePicture.GetDimensions(width, height);
                return float2(width, height);
            }

            #include "Ribbon.hlsl"

            struct Varyings
            {
                float4 position : SV_Position;
                // Clip x, y and w, then the number of the quad.
                float4 in_clip : TEXCOORD0;
                float4 color : TEXCOORD1;
                float4 place : TEXCOORD2;
                float4 scales : TEXCOORD3;
            };

            float2 screen_size() { return _ScaledScreenParams.x > 0.0 ? _ScaledScreenParams.xy : _ScreenParams.xy; }

            void prepare()
            {
            #ifdef UNITY_COLORSPACE_GAMMA
                read_style(_GuideWalk, false);
            #else
                read_style(_GuideWalk, true);
            #endif
                float4x4 rows = mul(UNITY_MATRIX_VP, _GuidePlacement);
                float4x4 eye = mul(UNITY_MATRIX_V, _GuidePlacement);
                look_through(rows[0], rows[1], rows[3], -eye[2], screen_size(), _ProjectionParams.y);
            }

            // A vertex holds only the numbers of its quad and its corner.
            Varyings vert(float4 numbers : POSITION)
            {
                prepare();
                GuideVertex made = guide_vertex((int)numbers.x, (int)numbers.y);
                Varyings result;
                result.position = float4(made.in_clip.xy, made.in_clip.z / 2.0, made.in_clip.z);
                result.in_clip = float4(made.in_clip, numbers.x);
                result.color = made.color;
                result.place = made.place;
                result.scales = made.scales;
                return result;
            }

            float4 frag(Varyings given, out float depth : SV_Depth) : SV_Target
            {
                prepare();
                // Snapped to the pixel's centre, it is the very same for every box that covers the pixel.
                float2 size = screen_size();
                float2 ndc = (floor((given.in_clip.xy / given.in_clip.z + 1.0) * size / 2.0) + 0.5) * 2.0 / size - 1.0;
                GuideFragment made = guide_fragment((int)round(given.in_clip.w), ndc, given.color, given.place, given.scales);
                if (!made.is_drawn) discard;
                float4 projected = mul(UNITY_MATRIX_VP, mul(_GuidePlacement, float4(made.position, 1.0)));
            #if UNITY_REVERSED_Z
                depth = projected.z / projected.w;
            #else
                depth = (projected.z / projected.w - UNITY_NEAR_CLIP_VALUE) / (1.0 - UNITY_NEAR_CLIP_VALUE);
            #endif
                return made.color * lerp(1.0, ribbon.show_hidden, _IsHidden);
            }
            ENDHLSL
        }
    }
}
