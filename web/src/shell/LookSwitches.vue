<script setup lang="ts">
import { Moon, Sun } from '@lucide/vue'
import { NButton } from 'naive-ui'
import IconButton from '@/common/IconButton.vue'
import { appearance, isDark } from '@/common/theme'
import { language, texts } from '@/language'

const t = texts({ light: ['Light theme', '浅色主题'], dark: ['Dark theme', '深色主题'], other: ['中文', 'English'] })
</script>

<template>
  <NButton quaternary size="small" @click="language = language === 'zh' ? 'en' : 'zh'">{{ t.other }}</NButton>
  <IconButton
    :icon="isDark ? Sun : Moon"
    :label="isDark ? t.light : t.dark"
    @click="appearance = isDark ? 'light' : 'dark'"
  />
</template>
