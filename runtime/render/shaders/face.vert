#version 330 core

in vec3 vertexPosition;
in vec3 vertexNormal;
in vec4 vertexColor;
in float vertexStyle;

uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;
uniform vec3 eyePosition;
// Above 1 draws a face as if it were further away, which settles which of two flush faces shows.
uniform float depthScale;

out vec2 planar;
out float depth;
flat out vec4 color;
flat out int pattern;

const int flatPattern = 1;

void main()
{
    vec3 size = abs(vertexNormal);
    planar = size.y + 0.01 >= max(size.x, size.z) ? vertexPosition.xz
                                                  : (size.x + 0.01 >= size.z ? vertexPosition.zy : vertexPosition.xy);
    pattern = int(vertexStyle + 0.5);

    // Each of the six axial directions gets its own brightness, so that no corner of a room vanishes.
    vec3 normal = mat3(modelMatrix) * vertexNormal;
    float light = 0.74 + 0.22 * dot(normal, vec3(0.26, 0.86, 0.50)) + 0.05 * abs(normal.x);
    bool lit = pattern != flatPattern && vertexColor.a > 0.5;
    color = vec4(vertexColor.rgb * (lit ? light * 1.06 : 1.0), vertexColor.a);

    vec3 position = (modelMatrix * vec4(vertexPosition, 1.0)).xyz;
    gl_Position = viewProjectionMatrix * vec4(eyePosition + (position - eyePosition) * depthScale, 1.0);
    depth = gl_Position.w;
}
