mod outside_data;
