#version 330 core

in vec3 vertexPosition;
in vec4 vertexColor;

uniform mat4 viewProjectionMatrix;
uniform vec3 eyePosition;
uniform float depthScale;
#ifdef FOG
uniform vec2 fogRange;
#endif

out float darkness;

void main()
{
    gl_Position = viewProjectionMatrix * vec4(eyePosition + (vertexPosition - eyePosition) * depthScale, 1.0);
    darkness = vertexColor.a;
#ifdef FOG
    darkness *= 1.0 - clamp((gl_Position.w - fogRange.x) * fogRange.y, 0.0, 1.0);
#endif
}
