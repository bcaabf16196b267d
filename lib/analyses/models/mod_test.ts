import assert from "node:assert/strict";
import { codebaseOf } from "../../../tests/support/codebase.ts";

/** Each model as `Name(table)`, followed by its fields as `name: type marks -> target`. */
async function check(files: Record<string, string>, expected: string[][]): Promise<void> {
  const { models } = await codebaseOf(files);
  const lines = models.map(({ name, table = "", fields }) => [
    `${name}(${table})`,
    ...fields.map(({ name, type, primaryKey, unique, nullable, references }) =>
      [`${name}:`, type, primaryKey && "key", unique && "unique", nullable && "null", references && `-> ${references}`]
        .filter(Boolean).join(" ")
    ),
  ]);
  assert.deepEqual(lines, expected);
}

Deno.test("SQLAlchemy's classes take in their mixins, and bases are no models", () =>
  check({
    "base.py": `from sqlalchemy.orm import DeclarativeBase, Mapped, declarative_base, mapped_column
Old = declarative_base()
class Base(DeclarativeBase): pass
class Keyed:
    id: Mapped[int] = mapped_column(primary_key=True)`,
    "models.py": `import sqlalchemy as sa
from sqlalchemy.orm import Mapped, relationship
from base import Base, Keyed, Old
class Shared(Base):
    __abstract__ = True
class User(Keyed, Shared):
    __tablename__ = "users"
    nick: Mapped[str | None]
    posts: Mapped[list["Post"]] = relationship()
    LIMIT = 3
class Post(Old):
    user_id = sa.Column(sa.Integer, sa.ForeignKey("users.id"), nullable=True)
tags = sa.Table("tags", Base.metadata, sa.Column("name", sa.String(9), unique=True))`,
  }, [
    ["Post()", "user_id: Integer null -> users.id"],
    ["User(users)", "id: int key", "nick: str | None null", 'posts: list["Post"] -> Post'],
    ["tags(tags)", "name: String unique"],
  ]));

Deno.test("Only SQLModel's tables are models", () =>
  check({
    "models.py": `from sqlmodel import Field, SQLModel
class ItemBase(SQLModel):
    title: str
class Item(ItemBase, table=True):
    id: int | None = Field(default=None, primary_key=True)
    owner_id: int = Field(foreign_key="user.id")`,
  }, [["Item()", "title: str", "id: int | None key", "owner_id: int -> user.id"]]));

Deno.test("Django's models inherit from abstract ones, and a class that is merely called Model is none", () =>
  check({
    "models.py": `from django.db import models
class Stamped(models.Model):
    made = models.DateTimeField(null=True)
    class Meta:
        abstract = True
class Slug(models.CharField): pass
class Post(Stamped):
    slug = Slug(unique=True)
    author = models.ForeignKey("auth.User", on_delete=models.CASCADE)
    objects = models.Manager()
    class Meta:
        db_table = "posts"`,
    "other.py": "class Model: pass\nclass Car(Model): pass",
    "tests/models.py": "from django.db import models\nclass Sample(models.Model): pass",
  }, [["Post(posts)", "made: DateTimeField null", "slug: Slug unique", "author: ForeignKey -> auth.User"]]));

Deno.test("Prisma's relations reach across files, and comments and strings say nothing", () =>
  check({
    "prisma/user.prisma": '\uFEFFmodel User {\r\n  id Int @id // @unique\r\n  url String? @default("//x @id }")\r\n' +
      '  posts Post[]\r\n  @@map("users")\r\n}\r\nenum Role {\r\n  A B\r\n}\r\n',
    "prisma/post.prisma": "// model Gone {\nmodel Post {\n  a Int\n  role Role\n  @@id([a])\n}\n",
  }, [["Post()", "a: Int key", "role: Role"], [
    "User(users)",
    "id: Int key",
    "url: String? null",
    "posts: Post[] -> Post",
  ]]));

Deno.test("JPA's entities take in mapped superclasses, and leave out what is not stored", () =>
  check({
    "src/shop/Base.java": `package shop;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
@MappedSuperclass class Base { @Id private long id; }`,
    "src/shop/Box.java": `package shop;
import javax.persistence.*;
@Entity @Table(name = "boxes") class Box extends Base {
  static int made;
  @Transient int size;
  @Column(unique = true) protected String code = "x";
  @OneToMany private List<Box> inner;
}`,
    "src/shop/Other.java": "package shop;\nimport game.Entity;\n@Entity class Other {}",
  }, [["Box(boxes)", "id: long key", "code: String unique", "inner: List<Box> -> Box"]]));
