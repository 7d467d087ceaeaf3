// Just enough of Unity's shader library to compile the package's shader.
float4x4 unity_MatrixV;
float4x4 unity_MatrixVP;
float4 _ProjectionParams;
float4 _ScreenParams;
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_NEAR_CLIP_VALUE (-1.0)
