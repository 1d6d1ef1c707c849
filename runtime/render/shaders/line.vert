#version 330 core

in vec3 vertexPosition;
in vec4 vertexColor;
in float vertexStyle;

uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;
uniform vec3 eyePosition;
// Below 1, so that a line shows on the faces that it borders.
uniform float depthScale;

out Line {
    vec4 color;
    float width;
} line;

void main()
{
    line.color = vertexColor;
    line.width = vertexStyle;
    vec3 position = (modelMatrix * vec4(vertexPosition, 1.0)).xyz;
    gl_Position = viewProjectionMatrix * vec4(eyePosition + (position - eyePosition) * depthScale, 1.0);
}
