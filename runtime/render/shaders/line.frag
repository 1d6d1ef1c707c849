#version 330 core

in Line {
    vec4 color;
    float width;
} line;

out vec4 fragment;

void main()
{
    fragment = line.color;
}
